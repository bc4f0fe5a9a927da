import { bookingApi, orderApi, payApi, refundApi, searchApi } from '#contracts';
import { ticketChangeApi, waitlistApi, type ArgumentsOf, type OutputOf } from '#contracts';

/** The calls that clients make. */
export const CALLS = {
  search: searchApi.searchTrains,
  book: bookingApi.book,
  listOrders: orderApi.listOrders,
  payOrder: payApi.payOrder,
  cancelOrder: orderApi.cancelOrder,
  refund: refundApi.refundTickets,
  change: ticketChangeApi.changeTickets,
  payChange: payApi.payChange,
  cancelChange: ticketChangeApi.cancelChange,
  wait: waitlistApi.joinWaitlist,
  payWait: payApi.payWaitlistRequest,
  withdraw: waitlistApi.withdrawWaitlistRequest,
};
export type CallName = keyof typeof CALLS;
export type Input<Name extends CallName> = ArgumentsOf<(typeof CALLS)[Name]>;
export type Answer<Name extends CallName> = OutputOf<(typeof CALLS)[Name]>;

/** On the installation's clock. */
export interface Span {
  from: number;
  to: number;
}

/** One sending of a call. It has no status if it timed out or lost its connection. */
export interface Attempt extends Span {
  status?: number;
  code?: string;
  retryAfter?: string;
}

/** One call with all its retries, and what the client knew afterwards. */
export interface Operation<Name extends CallName = CallName> extends Span {
  name: Name;
  accountId: string;
  input: Input<Name>;
  attempts: Attempt[];
  /** A refusal after an unanswered attempt is `unknown`: that attempt may yet take effect. */
  outcome: 'done' | 'refused' | 'unknown';
  answer?: Answer<Name>;
}

export type Done<Name extends CallName> = Operation<Name> & { answer: Answer<Name> };

/** A fault, from its start until the part was serving again. */
export interface Window extends Span {
  fault: string;
  /** When a part that was killed was surely down. */
  down?: Span;
}

export function overlap(one: Span, other: Span): boolean {
  return one.from < other.to && other.from < one.to;
}

/** All that the clients were told, and the faults that they met. */
export class History {
  constructor(
    readonly operations: Operation[] = [],
    readonly windows: Window[] = [],
  ) {}

  all<Name extends CallName>(...names: Name[]): Operation<Name>[] {
    return this.operations.filter(({ name }) => names.includes(name as Name)) as Operation<Name>[];
  }

  done<Name extends CallName>(...names: Name[]): Done<Name>[] {
    return this.all(...names).filter((each): each is Done<Name> => each.outcome === 'done');
  }
}
