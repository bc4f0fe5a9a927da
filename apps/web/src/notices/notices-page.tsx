import { Bell } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Notice, NoticeFacts } from '#contracts';
import { useApi } from '../api/queries.js';
import { clockTime, useFormat, type Format } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { useShellWords } from '../shell/shell-words.js';
import { Page } from '../ui/page.js';
import { PagedList } from '../ui/paged-list.js';
import { usePage } from '../ui/pager.js';
import { Phrases } from '../ui/phrases.js';
import { Empty } from '../ui/states.js';

const useWords = defineWords({
  en: {
    none: 'No notices',
    noneText: 'We tell you here about tickets, refunds, waitlists and changes to your trains.',
    kinds: {
      'ticket-issued': 'Ticket issued',
      'refund-paid': 'Refund paid',
      'waitlist-served': 'The waitlist found you seats',
      'waitlist-ended': 'Your waitlist request has ended',
      'run-cancelled': 'Your train is cancelled, and your tickets are refunded in full',
      'run-retimed': 'Your train has a new time',
    },
    reasons: {
      lapsed: 'No seats came free in time.',
      withdrawn: 'You withdrew it.',
      'run-cancelled': 'The train was cancelled.',
      'unwanted-payment': 'A payment that came late or twice.',
      'ticket-refunded': 'For refunded tickets.',
      'ticket-changed': 'Your new tickets cost less.',
      'waitlist-difference': 'Your seats cost less than you prepaid.',
      'waitlist-ended': 'Your waitlist prepayment.',
    },
  },
  zh: {
    none: '暂无通知',
    noneText: '出票、退款、候补和列车变动都会在这里通知您。',
    kinds: {
      'ticket-issued': '出票成功',
      'refund-paid': '退款已退回',
      'waitlist-served': '候补兑现成功',
      'waitlist-ended': '候补已结束',
      'run-cancelled': '列车停运，票款将全额退还',
      'run-retimed': '列车时刻有调整',
    },
    reasons: {
      lapsed: '截止前没有余票。',
      withdrawn: '您已撤回候补。',
      'run-cancelled': '列车停运。',
      'unwanted-payment': '逾期或重复支付的款项。',
      'ticket-refunded': '退票款。',
      'ticket-changed': '改签差价。',
      'waitlist-difference': '候补差价。',
      'waitlist-ended': '候补预付款。',
    },
  },
});

function detailsOf(
  facts: NoticeFacts,
  words: ReturnType<typeof useWords>,
  format: Format,
): string[] {
  if (facts.kind === 'waitlist-ended') return [words.reasons[facts.reason]];
  if (facts.kind === 'refund-paid')
    return [format.money(facts.amount, facts.currency), words.reasons[facts.reason]];
  return [
    ...(facts.kind === 'ticket-issued' ? [facts.passengerName] : []),
    `${facts.trainNumber} ${facts.from.name} → ${facts.to.name}`,
    `${format.date(facts.departsAt)} ${clockTime(facts.departsAt)}`,
  ];
}

/** A waitlist request that was never served has no order to open. */
function pageOf(facts: NoticeFacts): string {
  const isUnserved =
    facts.kind === 'waitlist-ended' ||
    (facts.kind === 'refund-paid' && facts.reason === 'waitlist-ended');
  return isUnserved ? '/waitlist' : `/orders/${facts.orderId}`;
}

export default function NoticesPage(): ReactNode {
  const words = useWords();
  return (
    <Page title={useShellWords().notices} width="medium">
      <PagedList
        query={useApi('listNotices', { query: { page: usePage() } })}
        empty={<Empty icon={Bell} title={words.none} text={words.noneText} />}
      >
        {(list) => (
          <ul className="card divided">
            {list.notices.map((notice) => (
              <NoticeItem key={notice.id + notice.facts.kind} notice={notice} />
            ))}
          </ul>
        )}
      </PagedList>
    </Page>
  );
}

function NoticeItem({ notice: { facts, createdAt } }: { notice: Notice }): ReactNode {
  const words = useWords();
  const format = useFormat();
  return (
    <li>
      <p className="spread wrap">
        <Link href={pageOf(facts)}>
          <b>{words.kinds[facts.kind]}</b>
        </Link>
        <small className="muted">{format.moment(createdAt)}</small>
      </p>
      <p>
        <Phrases of={detailsOf(facts, words, format)} />
      </p>
    </li>
  );
}
