import { refundRequested } from '#contracts';
import { derivedId } from '#platform';
import type { Draft } from '../state/draft.js';
import type { Share } from '../state/order-state.js';

/** Returns money that never paid for a ticket. Asking again for the same reason returns no more. */
export function sendBack(
  draft: Draft,
  { paymentId, amount }: Share,
  reason: 'unwanted-payment' | 'waitlist-difference',
): void {
  const id = derivedId(paymentId, reason);
  draft.emit(refundRequested, { id, paymentId, amount, fee: 0, reason });
}
