import fc from 'fast-check';
import { HOUR, Problem, sumOf } from '#contracts';
import { breachesOf } from '../audit/invariants.js';
import { totalsOf } from '../changes/change-price.js';
import { abandonChangeOf } from '../changes/change-steps.js';
import { cancel } from '../orders/cancel.js';
import { applyPrepayment, beforePrepayment } from '../payments/prepayment.js';
import { receivePayment } from '../payments/receive-payment.js';
import { revoke } from '../refunds/refund.js';
import { useArrivedTickets } from '../runs/arrivals.js';
import { earnings } from './order-state.js';
import { booking, BUYER, paymentFor, SETTINGS, TestOrder, ticket } from './orders.fixture.js';

describe('a payment', () => {
  it('is kept once, however often it is announced', () => {
    const order = new TestOrder();
    const payment = order.pay();
    order.apply((draft) => receivePayment(draft, payment));
    expect([order.statuses, order.refunds]).toEqual([['paid'], []]);
  });

  it.each([{ amount: 9999 }, { amount: 10_001 }, { currency: 'USD' }])(
    'of %o goes back',
    (wrong) => {
      const order = new TestOrder();
      const { paymentId, amount } = order.pay(wrong);
      expect(order.statuses).toEqual(['unpaid']);
      expect(order.refunds).toMatchObject([{ paymentId, amount, reason: 'unwanted-payment' }]);
    },
  );

  it('for a cancelled order goes back once', () => {
    const order = new TestOrder();
    order.apply((draft) => cancel(draft, BUYER));
    const payment = order.pay();
    order.apply((draft) => receivePayment(draft, payment));
    expect(order.refunds).toMatchObject([{ amount: 10_000, fee: 0 }]);
  });

  it('made in advance for the waitlist issues the tickets and returns the difference', () => {
    const served = booking([{ ...ticket(10_000), status: 'paid' }]);
    const order = new TestOrder(beforePrepayment(served));
    const prepayment = paymentFor(served, { amount: 16_000 });
    order.apply((draft) => applyPrepayment(draft, prepayment));
    order.apply((draft) => applyPrepayment(draft, prepayment));
    expect(order.statuses).toEqual(['paid']);
    expect(order.refunds).toMatchObject([{ amount: 6000, reason: 'waitlist-difference' }]);
  });
});

describe('a change that must be paid for', () => {
  function payFor(change: { id: string }, order: TestOrder, provider: string) {
    const amount = totalsOf(order.state.changes[0]!.swaps).toPay;
    return order.pay({ purpose: 'change', subjectId: change.id, amount, provider });
  }

  it('keeps its fee from its own payment', () => {
    const old = ticket(10_000);
    const order = TestOrder.paid([old]);
    const change = order.change(old, ticket(20_000, 11));
    change.hold();
    const { paymentId } = payFor(change, order, 'sandbox');
    expect(order.refunds).toMatchObject([
      { paymentId, amount: 0, fee: 1500, reason: 'ticket-changed' },
    ]);
  });

  it.each([
    ['cash', BUYER.accountId],
    ['sandbox', undefined],
  ])("is settled from its clerk's till only if paid in cash: %s", (provider, clerkId) => {
    const old = ticket(10_000);
    const order = TestOrder.paid([old]);
    const change = order.change(old, ticket(20_000, 11), { ...BUYER, role: 'clerk' });
    change.hold();
    payFor(change, order, provider);
    expect(order.refunds.map((each) => each.clerkId)).toEqual([clerkId]);
  });
});

it('lets a child change only to a train that an adult of the order is on', () => {
  const [adult, child, other] = [ticket(10_000), ticket(5000), ticket(10_000)];
  child.passenger.category = 'child';
  const order = TestOrder.paid([adult, child, other]);
  expect(() => order.change(child, ticket(5000, 11))).toThrow('with an adult');
  order.change(adult, ticket(8000, 11)).hold();
  order.change(child, ticket(4000, 11)).hold();
  expect(order.statuses).toEqual(['changed', 'changed', 'paid', 'paid', 'paid']);
});

it("keeps a child's last adult, even while another adult's change is only pending", () => {
  const [adult, child, other] = [ticket(10_000), ticket(5000), ticket(10_000)];
  child.passenger.category = 'child';
  const order = TestOrder.paid([adult, child, other]);
  order.change(other, ticket(20_000, 11)).hold();
  expect(() => order.refund(adult)).toThrow('travel alone');
  order.apply((draft) => abandonChangeOf(draft, other));
  order.refund(adult);
  expect(order.statuses).toEqual(['refunded', 'paid', 'paid', 'cancelled']);
});

it('frees the seats that are held for a change after it was given up', () => {
  const old = ticket(10_000);
  const order = TestOrder.paid([old]);
  const change = order.change(old, ticket(10_000, 11));
  order.apply((draft) => abandonChangeOf(draft, old));
  change.hold();
  change.hold();
  expect(order.statuses).toEqual(['paid', 'cancelled']);
});

const fare = fc.integer({ min: 1, max: 99_999 });
const step = fc.record({
  action: fc.constantFrom(
    ...['change', 'change', 'hold', 'hold', 'hold', 'pay', 'pay', 'pay'],
    ...['refund', 'revoke', 'abandon', 'cancel run', 'repeat', 'wait'],
  ),
  pick: fc.nat(),
  day: fc.integer({ min: 10, max: 13 }),
  fare,
});

type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

function take(order: TestOrder, holds: (() => void)[], { action, pick, day, fare }: Step) {
  const one = <Item>(items: Item[]) => items[pick % items.length];
  const chosen = one(order.state.order.tickets)!;
  const change = one(order.state.changes);
  if (action === 'change') holds.push(order.change(chosen, ticket(fare, day)).hold);
  if (action === 'hold') one(holds)?.();
  if (action === 'pay' && change?.swaps.length) {
    order.pay({ purpose: 'change', subjectId: change.id, amount: totalsOf(change.swaps).toPay });
  }
  if (action === 'refund') order.refund(chosen);
  if (action === 'revoke') order.apply((draft) => revoke(draft, chosen, SETTINGS));
  if (action === 'abandon') order.apply((draft) => abandonChangeOf(draft, chosen));
  if (action === 'cancel run') order.cancelRun(`T1_${day}`, order.now - (pick % 24) * HOUR);
  if (action === 'repeat') order.apply((draft) => receivePayment(draft, one(order.payments)!));
  if (action === 'wait') {
    order.now += 12 * HOUR;
    order.apply(useArrivedTickets);
  }
}

it('keeps exactly the live fares and the fees, and never overdraws a payment', () => {
  const fares = fc.array(fare, { minLength: 1, maxLength: 4 });
  const steps = fc.array(step, { maxLength: 40, size: 'max' });
  const property = fc.property(fares, steps, (fares, steps) => {
    const order = TestOrder.paid(fares.map((each) => ticket(each)));
    const holds: (() => void)[] = [];
    for (const each of steps) {
      try {
        take(order, holds, each);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
      }
    }
    const { state, payments, refunds } = order;
    const kept = sumOf(payments, ({ amount }) => amount) - sumOf(refunds, ({ amount }) => amount);
    expect(kept).toBe(earnings(state));
    expect(sumOf(refunds, ({ fee }) => fee)).toBe(sumOf(state.fees, ({ amount }) => amount));
    expect(breachesOf(state, state.order.status)).toEqual([]);
    for (const { paymentId, amount } of payments) {
      const drawn = refunds.filter((refund) => refund.paymentId === paymentId);
      expect(sumOf(drawn, (refund) => refund.amount + refund.fee)).toBeLessThanOrEqual(amount);
    }
  });
  fc.assert(property, { seed: 71, numRuns: 300 });
});

it('reports a ticket that has no money behind it', () => {
  const { state } = TestOrder.paid([ticket(10_000)]);
  expect(breachesOf({ ...state, shares: {} }, 'unpaid')).toEqual([
    'it is paid, but listed as unpaid',
    expect.stringMatching(/^0 is held for ticket .*, instead of 10000$/),
  ]);
});
