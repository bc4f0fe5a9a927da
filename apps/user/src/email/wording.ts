import { decimalAmount, type Language, type NoticeFacts, type TicketSeat } from '#contracts';
import type { LinkPurpose } from './links.js';

type Phrase = Record<Language, string>;
type Facts<Kind> = Extract<NoticeFacts, { kind: Kind }>;

export interface Message {
  subject: string;
  text: string;
}

const SUBJECTS: Record<LinkPurpose | NoticeFacts['kind'], Phrase> = {
  'verify-email': { en: 'Verify your email address', zh: '请验证您的邮箱' },
  'reset-password': { en: 'Reset your password', zh: '重置密码' },
  'ticket-issued': { en: 'Your ticket is issued', zh: '出票成功' },
  'refund-paid': { en: 'Your refund is paid', zh: '退款已办理' },
  'waitlist-served': { en: 'Your waitlist request is served', zh: '候补成功' },
  'waitlist-ended': { en: 'Your waitlist request has ended', zh: '候补已终止' },
  'run-cancelled': { en: 'Your train is cancelled', zh: '列车停运' },
  'run-retimed': { en: 'Your train has new times', zh: '列车时刻调整' },
};

const INVITATIONS: Record<LinkPurpose, Phrase> = {
  'verify-email': {
    en: 'Open this link within a day to receive notices at this address.',
    zh: '请在 24 小时内打开以下链接，以便通过此邮箱接收通知。',
  },
  'reset-password': {
    en: 'Open this link within an hour to choose a new password.',
    zh: '请在 1 小时内打开以下链接，设置新密码。',
  },
};

const NOT_YOU: Phrase = {
  en: "If you didn't ask for this, ignore this email.",
  zh: '如非本人操作，请忽略此邮件。',
};

const ENDINGS: Record<Facts<'waitlist-ended'>['reason'], Phrase> = {
  lapsed: { en: 'No seat came free before your deadline.', zh: '截止时间前未能候补到车票。' },
  withdrawn: { en: 'You withdrew your request.', zh: '您已取消候补。' },
  'run-cancelled': { en: 'The trains that you chose are cancelled.', zh: '所选列车已停运。' },
};

export function linkMessage(purpose: LinkPurpose, url: string, language: Language): Message {
  return {
    subject: SUBJECTS[purpose][language],
    text: [INVITATIONS[purpose][language], url, NOT_YOU[language]].join('\n\n'),
  };
}

export function noticesMessage(notices: NoticeFacts[], language: Language): Message {
  const subjects = new Set(notices.map(({ kind }) => SUBJECTS[kind][language]));
  return {
    subject: [...subjects].join(' / '),
    text: notices.map((facts) => describe(facts)[language]).join('\n\n'),
  };
}

function describe(facts: NoticeFacts): Phrase {
  if (facts.kind === 'refund-paid') {
    const money = `${decimalAmount(facts.amount, facts.currency)} ${facts.currency}`;
    return {
      en: `We have refunded ${money} for order ${facts.orderId}.`,
      zh: `订单 ${facts.orderId} 已退款 ${money}。`,
    };
  }
  if (facts.kind === 'waitlist-ended') {
    const { en, zh } = ENDINGS[facts.reason];
    return { en: `${en} Your prepayment is refunded in full.`, zh: `${zh}预付款将全额退还。` };
  }
  return describeTrip(facts);
}

function describeTrip(facts: Extract<NoticeFacts, { trainNumber: string }>): Phrase {
  const { trainNumber, from, to } = facts;
  const departs = clockTime(facts.departsAt);
  const en = `${trainNumber} from ${from.name} to ${to.name}, leaving ${departs}`;
  const zh = `${departs} 开，${from.name}至${to.name}的 ${trainNumber} 次列车`;
  switch (facts.kind) {
    case 'ticket-issued': {
      const seats = facts.seats.map(describeSeat);
      return {
        en: `${facts.passengerName}: ${en}, ${seats.map((seat) => seat.en).join(', then ')}.`,
        zh: `${facts.passengerName}：${zh}，${seats.map((seat) => seat.zh).join('，途中换至 ')}。`,
      };
    }
    case 'waitlist-served':
      return { en: `You have seats on ${en}.`, zh: `您已候补到 ${zh}。` };
    case 'run-cancelled':
      return {
        en: `${en}, is cancelled. Whatever you paid for it is refunded in full.`,
        zh: `${zh}已停运，已付票款将全额退还。`,
      };
    case 'run-retimed': {
      const arrives = clockTime(facts.arrivesAt);
      return {
        en: `New times: ${en}, arriving ${arrives}.`,
        zh: `调整后：${zh}，${arrives} 到达。`,
      };
    }
  }
}

function describeSeat({ carriage, seat }: TicketSeat): Phrase {
  return {
    en: `carriage ${carriage}, ${seat ? `seat ${seat}` : 'standing'}`,
    zh: `${carriage} 车${seat ? ` ${seat} 号` : '无座'}`,
  };
}

/** An instant already carries its station's offset. */
function clockTime(instant: string): string {
  return instant.slice(0, 'YYYY-MM-DDTHH:mm'.length).replace('T', ' ');
}
