import { refundRequested, type PaymentReceived } from '#contracts';
import { derivedId } from '#platform';
import type { Draft } from '../state/draft.js';
import { payOrder } from './order-payment.js';

/** Keeps a payment or sends all of it back, and does the same however often it is told. */
export function receivePayment(draft: Draft, payment: PaymentReceived): void {
  const { paymentId, amount, currency } = payment;
  const { acceptedPaymentIds } = draft.state;
  if (acceptedPaymentIds.includes(paymentId)) return;
  if (currency === draft.order.currency && payOrder(draft, payment)) {
    acceptedPaymentIds.push(paymentId);
    return;
  }
  const reason = 'unwanted-payment';
  draft.emit(refundRequested, {
    id: derivedId(paymentId, reason),
    paymentId,
    amount,
    fee: 0,
    reason,
  });
}
