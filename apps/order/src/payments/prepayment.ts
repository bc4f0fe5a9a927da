import type { Booking } from '#contracts';
import type { Draft } from '../state/draft.js';
import { stateOf, type OrderState } from '../state/order-state.js';
import { issueTickets } from './order-payment.js';
import { sendBack } from './send-back.js';

/** A waitlist request that was served. */
type PrepaidBooking = Required<Booking>;

export function isPrepaid(booking: Booking): booking is PrepaidBooking {
  return booking.prepayment !== undefined;
}

/** Never stored: the order takes the same step to paid as any other, within its first write. */
export function beforePrepayment(booking: Booking): OrderState {
  const status = 'unpaid' as const;
  const tickets = booking.order.tickets.map((ticket) => ({ ...ticket, status }));
  return stateOf({ ...booking, order: { ...booking.order, status, tickets } });
}

export function applyPrepayment(
  draft: Draft,
  { paymentId, amount: prepaid }: PrepaidBooking['prepayment'],
): void {
  if (draft.order.status !== 'unpaid') return;
  issueTickets(draft, paymentId);
  draft.state.acceptedPaymentIds.push(paymentId);
  const amount = prepaid - draft.order.total;
  if (amount > 0) sendBack(draft, { paymentId, amount }, 'waitlist-difference');
}
