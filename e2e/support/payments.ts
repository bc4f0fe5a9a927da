import { payApi, type Payment, type PaymentPurpose, type WayToPay } from '#contracts';
import type { Client } from './client.js';

const ENDPOINTS = {
  order: payApi.payOrder,
  change: payApi.payChange,
  waitlist: payApi.payWaitlistRequest,
};

interface How {
  purpose?: PaymentPurpose;
  provider?: WayToPay;
}

/** Opens a sandbox checkout for an order, unless told otherwise. */
export function startPayment(
  buyer: Client,
  id: string,
  { purpose = 'order', provider = 'sandbox' }: How = {},
) {
  return buyer.call(ENDPOINTS[purpose], { params: { id }, body: { provider } });
}

/** Presses Pay on the sandbox's cashier page. The status is 409 if the checkout has closed. */
export function pressPay(buyer: Client, payment: Payment) {
  return buyer.request('POST', payment.checkoutUrl!);
}

/** Pays through the sandbox. When this returns, the bill's owner has heard of it. */
export async function pay(buyer: Client, id: string, purpose: PaymentPurpose = 'order') {
  const payment = await startPayment(buyer, id, { purpose });
  expect((await pressPay(buyer, payment)).status).toBe(200);
  return payment;
}

/** The payments and refunds of an order or a waitlist request. */
export function moneyOf(buyer: Client, id: string) {
  return buyer.call(payApi.listPayments, { params: { id } });
}
