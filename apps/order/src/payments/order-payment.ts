import {
  Problem,
  type Bill,
  type BillRequest,
  type PaymentReceived,
  type ProblemCode,
  type Ticket,
} from '#contracts';
import { noSuchOrder } from '../state/access.js';
import type { Draft } from '../state/draft.js';

export function describeTickets(tickets: readonly Ticket[]): string {
  const trips = tickets.map(
    ({ trainNumber, from, to, departsAt }) =>
      `${trainNumber} ${from.name}–${to.name} ${departsAt.slice(0, 10)}`,
  );
  return [...new Set(trips)].join(', ');
}

export function checkPayable(
  { status, expiresAt }: { status: string; expiresAt: string },
  now: number,
  refusal: ProblemCode,
): void {
  if (status !== 'unpaid') throw new Problem(refusal, `It is ${status}, and cannot be paid for`);
  if (now >= Date.parse(expiresAt)) throw new Problem(refusal, 'The time to pay has run out');
}

/** The buyer can pay for an order, and any clerk can take their cash for it. */
export function billOrder({ state, order, now }: Draft, payer: BillRequest): Bill {
  if (state.accountId !== payer.accountId && !payer.atWindow) throw noSuchOrder();
  checkPayable(order, now, 'order_not_unpaid');
  state.attempted = true;
  return {
    purpose: 'order',
    subjectId: order.id,
    orderId: order.id,
    accountId: state.accountId,
    amount: order.total,
    currency: order.currency,
    description: describeTickets(order.tickets),
    expiresAt: order.expiresAt,
  };
}

/** Money is welcome even after the deadline, for as long as the seats are still held. */
export function payOrder(draft: Draft, { paymentId, amount }: PaymentReceived): boolean {
  if (draft.order.status !== 'unpaid' || amount !== draft.order.total) return false;
  issueTickets(draft, paymentId);
  return true;
}

export function issueTickets(draft: Draft, paymentId: string): void {
  draft.conclude('paid');
  for (const { id, fare } of draft.order.tickets) {
    draft.state.shares[id] = [{ paymentId, amount: fare }];
  }
}
