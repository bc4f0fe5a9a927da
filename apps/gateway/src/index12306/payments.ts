import { z } from 'zod';
import { idSchema, orderApi, payApi, type Order, type Payment } from '#contracts';
import { checkoutForm } from './checkout-form.js';
import type { Exchange } from './exchange.js';
import { codedSchema, ifGiven, translation } from './translation.js';
import { fenOf } from './values.js';

const WAIT_BUYER_PAY = 0;
const TRADE_CLOSED = 10;
const TRADE_SUCCESS = 20;

const byOrderSn = z.object({ orderSn: idSchema });

export const PAYMENTS = [
  translation({
    method: 'POST',
    url: '/api/pay-service/pay/create',
    admitAs: payApi.payOrder,
    input: byOrderSn.extend({
      channel: ifGiven(codedSchema(['alipay'])),
      tradeType: ifGiven(codedSchema(['native'])),
    }),
    async answer({ orderSn: id }, exchange) {
      // The client has one working button, so it stands for whatever the railway offers.
      const { paymentProviders: offered } = await exchange.operator();
      const provider = offered.includes('alipay') ? 'alipay' : (offered[0] ?? 'sandbox');
      const { checkoutUrl } = await exchange.call(payApi.payOrder, {
        params: { id },
        body: { provider },
      });
      return { body: checkoutUrl && checkoutForm(checkoutUrl) };
    },
  }),
  ...['/api/pay-service/pay/query/order-sn', '/api/ticket-service/ticket/pay/query'].map((url) =>
    translation({
      method: 'GET',
      url,
      admitAs: payApi.listPayments,
      input: byOrderSn,
      async answer({ orderSn: id }, exchange) {
        const { payments } = await exchange.call(payApi.listPayments, { params: { id } });
        const attempts = payments.filter(({ purpose }) => purpose !== 'change');
        const payment = attempts.find(({ status }) => status === 'received') ?? attempts.at(-1);
        return payment && payInfoOf(payment, exchange);
      },
    }),
  ),
  translation({
    method: 'GET',
    url: '/api/pay-service/pay/query/pay-sn',
    admitAs: payApi.getPayment,
    input: z.object({ paySn: idSchema }),
    answer: async ({ paySn: id }, exchange) =>
      payInfoOf(await exchange.call(payApi.getPayment, { params: { id } }), exchange),
  }),
  translation({
    method: 'POST',
    url: '/api/pay-service/callback/alipay',
    admitAs: payApi.receiveNotification,
    failsWithStatus: true,
    answer: (_, exchange) =>
      exchange.call(payApi.receiveNotification, {
        params: { provider: 'alipay' },
        bytes: exchange.bytes,
      }),
  }),
];

async function payInfoOf(payment: Payment, exchange: Exchange): Promise<object> {
  const { orderId, amount, currency, paidAt } = payment;
  const order = await exchange.call(orderApi.getOrder, { params: { id: orderId } });
  return {
    orderSn: orderId,
    totalAmount: fenOf(amount, currency),
    status: payStatusOf(payment, order),
    gmtPayment: paidAt && new Date(paidAt).toISOString().replace('Z', '+00:00'),
  };
}

/** The order has the last word: money that came too late has bought nothing. */
function payStatusOf(payment: Payment, { status, tickets }: Order): number {
  if (payment.status === 'closed') return TRADE_CLOSED;
  if (status === 'unpaid') return WAIT_BUYER_PAY;
  const isPaid = payment.status === 'received' && (status === 'paid' || status === 'completed');
  return isPaid && !tickets.some((ticket) => ticket.status === 'refunded')
    ? TRADE_SUCCESS
    : TRADE_CLOSED;
}
