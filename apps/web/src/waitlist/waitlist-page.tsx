import { ListOrdered } from 'lucide-react';
import type { ReactNode } from 'react';
import type { WaitlistRequest } from '#contracts';
import { call } from '../api/client.js';
import { useApi } from '../api/queries.js';
import { useFormat } from '../format/use-format.js';
import { defineWords } from '../language/words.js';
import { TripsPage } from '../orders/trips-page.js';
import { PaymentDue, UNPAID_REFRESH_MS } from '../payment/payment-due.js';
import { TripLine } from '../trains/trip-line.js';
import { ButtonLink } from '../ui/button.js';
import { Confirm } from '../ui/confirm.js';
import { Card } from '../ui/page.js';
import { PagedList } from '../ui/paged-list.js';
import { usePage } from '../ui/pager.js';
import { Empty } from '../ui/states.js';
import { StatusBadge } from '../ui/status-badge.js';

const useWords = defineWords({
  en: {
    none: 'You aren’t on any waitlist',
    noneText: 'When a train is full, you can join its line from the search results.',
    due: 'Prepay to take your place in line',
    place: (place: number) => `Number ${place} in line`,
    until: (moment: string, amount: string) =>
      `${amount} prepaid. We keep looking until ${moment}.`,
    ended: 'Anything that you prepaid goes back in full.',
    withdraw: 'Withdraw',
    consequence:
      'You lose your place in line. There is no fee, and anything that you prepaid goes back in full.',
    tickets: 'See the tickets',
  },
  zh: {
    none: '暂无候补订单',
    noneText: '车票售完时，可在查询结果中提交候补。',
    due: '支付预付款后开始排队',
    place: (place) => `排在第 ${place} 位`,
    until: (moment, amount) => `已预付 ${amount}，兑现截止 ${moment}。`,
    ended: '已付的预付款将全额退还。',
    withdraw: '撤回候补',
    consequence: '撤回后不保留排队位次。不收手续费，已付的预付款将全额退还。',
    tickets: '查看车票',
  },
});

function isOpen({ status }: WaitlistRequest): boolean {
  return status === 'unpaid' || status === 'waiting';
}

export default function WaitlistPage(): ReactNode {
  const words = useWords();
  const query = useApi(
    'listWaitlistRequests',
    { query: { page: usePage() } },
    {
      refetchInterval: ({ state }) =>
        state.data?.requests.some(isOpen) ? UNPAID_REFRESH_MS : false,
    },
  );
  return (
    <TripsPage>
      <PagedList
        query={query}
        empty={<Empty icon={ListOrdered} title={words.none} text={words.noneText} />}
      >
        {(list) =>
          list.requests.map((request) => <RequestCard key={request.id} request={request} />)
        }
      </PagedList>
    </TripsPage>
  );
}

function RequestCard({ request }: { request: WaitlistRequest }): ReactNode {
  const words = useWords();
  const format = useFormat();
  return (
    <Card
      title={request.passengers.map(({ realName }) => realName).join(' · ')}
      actions={<StatusBadge status={request.status} />}
    >
      <ul className="divided">
        {request.choices.map((choice, index) => (
          <li key={index} className="stack">
            <p className="spread wrap">
              <span className="muted">{`${format.date(choice.departsAt)} · ${format.seatClass(choice.seatClass)}`}</span>
              {choice.place !== null && <b>{words.place(choice.place)}</b>}
            </p>
            <TripLine trip={choice} />
          </li>
        ))}
      </ul>
      <NextStep request={request} />
    </Card>
  );
}

function NextStep({ request }: { request: WaitlistRequest }): ReactNode {
  const words = useWords();
  const format = useFormat();
  const { id, status, prepayment, currency, deadline, orderId } = request;
  if (orderId)
    return (
      <ButtonLink look="primary" href={`/orders/${orderId}`}>
        {words.tickets}
      </ButtonLink>
    );
  if (!isOpen(request)) return <p className="muted">{words.ended}</p>;
  const withdraw = (
    <Confirm
      label={words.withdraw}
      consequence={words.consequence}
      act={() => call('withdrawWaitlistRequest', { params: { id } })}
    />
  );
  return status === 'unpaid' ? (
    <PaymentDue title={words.due} payWith="payWaitlistRequest" bill={request} amount={prepayment}>
      {withdraw}
    </PaymentDue>
  ) : (
    <div className="spread wrap">
      <p className="muted">
        {words.until(format.moment(deadline), format.money(prepayment, currency))}
      </p>
      {withdraw}
    </div>
  );
}
