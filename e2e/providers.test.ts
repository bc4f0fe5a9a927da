import { isoInZone, MINUTE, orderApi, payApi } from '#contracts';
import type { Payment, PaymentProviderName } from '#contracts';
import { StripeStandIn, type Flaw, type Notification, type ProviderSide } from '#testkit';
import { signInAs } from './support/accounts.js';
import { newBuyer, type Buyer } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import { moneyOf, startPayment } from './support/payments.js';
import { AlipayStandIn } from './support/providers/alipay.js';
import { SandboxSide } from './support/providers/sandbox.js';
import { useRailhead } from './support/railhead.js';

const alipay = new AlipayStandIn();
const stripe = new StripeStandIn();
const variables = {};
beforeAll(async () => Object.assign(variables, await alipay.start(), await stripe.start()));
const railhead = useRailhead({
  variables,
  replicas: { pay: 2 },
  operator: (file) => (file.paymentProviders = ['alipay', 'stripe']),
});
afterEach(() => (alipay.health = stripe.health = 'well'));
afterAll(() => [alipay, stripe].forEach((standIn) => standIn.stop()));

async function checkout(provider: PaymentProviderName) {
  const buyer = await newBuyer(railhead);
  const order = await buyer.book();
  // An earlier test may have left the provider's breaker open.
  const payment = await eventually(() => startPayment(buyer, order.id, { provider }));
  return { buyer, order, payment };
}

function deliver({ provider }: Payment, notification: Notification) {
  const path = `/api/v1/payment-notifications/${provider}`;
  return railhead.client().request('POST', path, notification);
}

async function payAndNotify(side: ProviderSide, payment: Payment) {
  expect(await side.pay(payment)).toBe(true);
  const answer = await deliver(payment, side.notification(payment));
  expect(answer).toMatchObject({ status: 200, body: 'success' });
}

async function statusesOf(buyer: Buyer, { id, orderId }: Payment) {
  const order = await buyer.call(orderApi.getOrder, { params: { id: orderId } });
  const payment = await buyer.call(payApi.getPayment, { params: { id } });
  return [order.status, payment.status];
}

/** Waits, with the clock running fast, since recurring work backs off. */
function inTime<Result>(check: () => Promise<Result>) {
  return eventually(async () => {
    railhead.clock.advance(2000);
    await new Promise((resolve) => setTimeout(resolve, 100));
    return check();
  });
}

function becomes(buyer: Buyer, payment: Payment, statuses: string[]) {
  return inTime(async () => expect(await statusesOf(buyer, payment)).toEqual(statuses));
}

async function expectRefunded(buyer: Buyer, side: ProviderSide, payment: Payment) {
  const { id: paymentId, amount, orderId } = payment;
  await inTime(async () =>
    expect((await moneyOf(buyer, orderId)).refunds).toMatchObject([
      { paymentId, amount, fee: 0, status: 'paid', reason: 'unwanted-payment' },
    ]),
  );
  expect(await side.refunded(payment)).toBe(amount);
}

describe.each<[PaymentProviderName, ProviderSide]>([
  ['sandbox', new SandboxSide(railhead)],
  ['alipay', alipay],
  ['stripe', stripe],
])('every provider: %s', (provider, side) => {
  it('issues the ticket once, when told 20 times at once', async () => {
    const { buyer, payment } = await checkout(provider);
    const notification = side.notification(payment);
    await side.pay(payment);
    const answers = await Promise.all(
      Array.from({ length: 20 }, () => deliver(payment, notification)),
    );
    expect(new Set(answers.map(({ body }) => body))).toEqual(new Set(['success']));
    expect(await statusesOf(buyer, payment)).toEqual(['paid', 'received']);
    expect((await moneyOf(buyer, payment.orderId)).refunds).toEqual([]);
  });

  it('refuses a forged or mismatched notification', async () => {
    const { buyer, payment } = await checkout(provider);
    const flaws: Flaw[] = ['signature', 'merchant', 'payment', 'currency', 'amount'];
    const junk = ['', '{}', 'sign=x&sign_type=RSA2'].map((body) => ({ headers: {}, body }));
    for (const notification of [
      ...flaws.map((flaw) => side.notification(payment, flaw)),
      ...junk,
    ]) {
      expect((await deliver(payment, notification)).body.code).toBe('notification_refused');
    }
    expect(await statusesOf(buyer, payment)).toEqual(['unpaid', 'pending']);
  });

  it('leaves one ticket and one refund after two payments', async () => {
    const { buyer, order, payment } = await checkout(provider);
    const second = await startPayment(buyer, order.id, { provider });
    await payAndNotify(side, payment);
    await payAndNotify(side, second);
    await expectRefunded(buyer, side, second);
    expect(await side.refunded(payment)).toBe(0);
    expect(await statusesOf(buyer, payment)).toEqual(['paid', 'received']);
  });

  it('refunds a payment that comes after the seat was resold', async () => {
    const { buyer, order, payment } = await checkout(provider);
    await buyer.call(orderApi.cancelOrder, { params: { id: order.id } });
    const next = await checkout(provider);
    expect(next.order.tickets[0]!.seats).toEqual(order.tickets[0]!.seats);
    await payAndNotify(side, next.payment);
    const ownersOrder = () => next.buyer.call(orderApi.getOrder, { params: { id: next.order.id } });
    const before = await ownersOrder();

    await payAndNotify(side, payment);
    await expectRefunded(buyer, side, payment);
    expect(await statusesOf(buyer, payment)).toEqual(['cancelled', 'received']);
    expect(await ownersOrder()).toEqual({ ...before, status: 'paid' });
  });

  it('closes the checkout when the order expires', async () => {
    const { buyer, payment } = await checkout(provider);
    await side.visit(payment);
    railhead.clock.advance(10 * MINUTE);
    await becomes(buyer, payment, ['expired', 'closed']);
    expect(await side.pay(payment)).toBe(false);
  });
});

describe.each([
  ['alipay', alipay],
  ['stripe', stripe],
] as const)('a provider across a network: %s', (provider, side) => {
  it.each([
    ['soon', 0.5],
    ['at the deadline', 10],
  ])('finds a payment whose notification is lost, %s', async (_, minutes) => {
    const { buyer, payment } = await checkout(provider);
    await side.pay(payment);
    railhead.clock.advance(minutes * MINUTE);
    await becomes(buyer, payment, ['paid', 'received']);
  });

  it("refuses another provider's word for its payment", async () => {
    const { payment } = await checkout(provider);
    const notification = new SandboxSide(railhead).notification(payment);
    const answer = await deliver({ ...payment, provider: 'sandbox' }, notification);
    expect(answer.body.detail).toBe("The provider is not the payment's");
  });

  it('retries a refund in sight of the operator, and pays it once', async () => {
    const { buyer, order, payment } = await checkout(provider);
    const operator = await signInAs(railhead, 'operator');
    await buyer.call(orderApi.cancelOrder, { params: { id: order.id } });
    side.health = 'forgetful';
    await payAndNotify(side, payment);
    const pending = () => operator.call(payApi.listPendingRefunds, { query: { provider } });
    const { id } = await eventually(async () => {
      const { refunds } = await pending();
      const lastError = expect.stringContaining('is not answering');
      expect(refunds).toMatchObject([{ paymentId: payment.id, attempts: 1, lastError }]);
      return refunds[0]!;
    });
    expect(await buyer.outcome(payApi.retryRefund, { params: { id } })).toBe('forbidden');

    side.health = 'well';
    expect((await operator.call(payApi.retryRefund, { params: { id } })).status).toBe('paid');
    await expectRefunded(buyer, side, payment);
    expect((await pending()).total).toBe(0);
  });

  it('expires orders while it hangs, then finds and refunds the money', async () => {
    const { buyer, payment } = await checkout(provider);
    const other = await checkout('sandbox');
    await side.pay(payment);
    side.health = 'silent';
    railhead.clock.advance(10 * MINUTE);
    await becomes(other.buyer, other.payment, ['expired', 'closed']);
    await becomes(buyer, payment, ['expired', 'pending']);

    side.health = 'well';
    await expectRefunded(buyer, side, payment);
  });

  it('catches up on refunds and lost notifications soon after a long outage', async () => {
    const operator = await signInAs(railhead, 'operator');
    const [told, untold] = [await checkout(provider), await checkout(provider)];
    await told.buyer.call(orderApi.cancelOrder, { params: { id: told.order.id } });
    side.health = 'down';
    await payAndNotify(side, told.payment);
    await side.pay(untold.payment);
    for (let attempts = 1; attempts <= 8; attempts++) {
      await eventually(async () => {
        const { refunds } = await operator.call(payApi.listPendingRefunds, { query: { provider } });
        expect(refunds[0]!.attempts).toBeGreaterThanOrEqual(attempts);
      });
      if (attempts < 8) railhead.clock.advance(10 * MINUTE);
    }

    side.health = 'well';
    for (const { buyer, payment } of [told, untold]) await expectRefunded(buyer, side, payment);
  });
});

describe('Alipay', () => {
  it('is given the deadline in Beijing time, and where to notify', async () => {
    const { order, payment } = await checkout('alipay');
    const beijing = (instant: number) => isoInZone(instant, 'Asia/Shanghai').replace('T', ' ');
    expect(alipay.requestOf(payment)).toMatchObject({
      total_amount: (order.total / 100).toFixed(2),
      time_expire: beijing(Date.parse(order.expiresAt)).slice(0, 19),
      timestamp: payment.createdAt.slice(0, 19).replace('T', ' '),
      notify_url: `${railhead.url}/api/v1/payment-notifications/alipay`,
    });
  });

  it('watches a trade that did not exist when its order expired', async () => {
    const { buyer, payment } = await checkout('alipay');
    railhead.clock.advance(10 * MINUTE);
    await becomes(buyer, payment, ['expired', 'pending']);
    await alipay.pay(payment);
    railhead.clock.advance(10 * MINUTE);
    await expectRefunded(buyer, alipay, payment);
  });
});

describe('Stripe', () => {
  it('waits for a slow debit, and lets another attempt follow its failure', async () => {
    const { buyer, order, payment } = await checkout('stripe');
    await deliver(payment, stripe.debit(payment, 'processing'));
    expect(await statusesOf(buyer, payment)).toEqual(['unpaid', 'pending']);
    stripe.debit(payment, 'requires_payment_method');
    await becomes(buyer, payment, ['unpaid', 'closed']);
    await payAndNotify(stripe, await startPayment(buyer, order.id, { provider: 'stripe' }));
    expect(await statusesOf(buyer, payment)).toEqual(['paid', 'closed']);
  });

  it('pays again a refund that the bank sent back', async () => {
    const { buyer, order, payment } = await checkout('stripe');
    await buyer.call(orderApi.cancelOrder, { params: { id: order.id } });
    await payAndNotify(stripe, payment);
    await expectRefunded(buyer, stripe, payment);
    const failure = stripe.failRefund(payment);
    for (const notification of [failure, failure]) {
      await deliver(payment, notification);
      await expectRefunded(buyer, stripe, payment);
    }
  });

  it("ignores the events of the account's other programs", async () => {
    const { payment } = await checkout('stripe');
    const event = stripe.event('checkout.session.completed', { id: 'cs_other', metadata: {} });
    expect((await deliver(payment, event)).body).toBe('success');
  });

  it('is left alone while it is down, and buyers can pay another way', async () => {
    const { buyer, order } = await checkout('stripe');
    stripe.health = 'down';
    const request = { params: { id: order.id }, body: { provider: 'stripe' } };
    await eventually(async () => {
      const { body } = await buyer.send(payApi.payOrder, request);
      expect(body).toMatchObject({ code: 'provider_unavailable' });
      expect(body.detail).toContain('Breaker is open');
    });
    await payAndNotify(alipay, await startPayment(buyer, order.id, { provider: 'alipay' }));
  });
});
