import type { PaymentReceived } from '#contracts';
import { payChange } from '../changes/change-payment.js';
import type { Draft } from '../state/draft.js';
import { payOrder } from './order-payment.js';
import { sendBack } from './send-back.js';

/** Keeps a payment or sends all of it back, and does the same however often it is told. */
export function receivePayment(draft: Draft, payment: PaymentReceived): void {
  const { paymentId, currency } = payment;
  const { acceptedPaymentIds } = draft.state;
  if (acceptedPaymentIds.includes(paymentId)) return;
  const pay = payment.purpose === 'change' ? payChange : payOrder;
  if (currency === draft.order.currency && pay(draft, payment)) {
    acceptedPaymentIds.push(paymentId);
  } else {
    sendBack(draft, payment, 'unwanted-payment');
  }
}
