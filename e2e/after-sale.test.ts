import fc from 'fast-check';
import { ledgerApi, orderApi, runApi, sandboxApi, sumOf, waitlistApi } from '#contracts';
import { signInAs } from './support/accounts.js';
import { g71, newBuyers, type Buyer } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import { moneyOf } from './support/payments.js';
import { useRailhead } from './support/railhead.js';
import { EVERYTHING, RandomTraveller, type Action } from './support/random-traveller.js';
import { shrinkG71 } from './support/small-train.js';

const railhead = useRailhead({
  operator: (file) => {
    shrinkG71(file);
    file.rules.rateLimits = { accountPerSecond: 1000, addressPerSecond: 1000 };
    // Neither rule moves money, and each would leave a buyer idle for most of the test.
    Object.assign(file.rules.selling, { oneUnpaidOrder: false, maxCancellationsPerDay: 1000 });
  },
});

const TRAVELLERS = 12;
const STEPS_EACH = 50;
const WEIGHTS: Record<Action, number> = {
  book: 1,
  buy: 5,
  cancel: 1,
  payTwice: 2,
  payLate: 2,
  abandonCheckout: 1,
  refund: 4,
  change: 3,
  abandonChange: 1,
  wait: 6,
  withdraw: 2,
  board: 2,
};

const step = fc.record({
  action: fc.constantFrom(
    ...Object.entries(WEIGHTS).flatMap(([action, weight]) =>
      Array<Action>(weight).fill(action as Action),
    ),
  ),
  day: fc.integer({ min: 0, max: 4 }),
  seatClass: fc.constantFrom('business', 'first', 'second', 'second'),
  party: fc.integer({ min: 1, max: 2 }),
  pick: fc.nat(),
});
const steps = fc.sample(step, { seed: 71, numRuns: TRAVELLERS * STEPS_EACH, unbiased: true });

/** Runs the steps from all travellers at once, with upheavals at even intervals among them. */
async function runMix(travellers: RandomTraveller[], operator: Buyer) {
  let outage: Promise<void> | undefined;
  let crashes = 0;
  const moveClock = (time: string) => () => railhead.clock.set(`2030-06-${time}+08:00`);
  const cancelRun = (day: number) => () =>
    eventually(() => operator.call(runApi.cancelRun, { params: { runId: g71(day) } }));
  const crash = () => {
    crashes += 1;
    return (outage = railhead.crashAndRestart().finally(() => (outage = undefined)));
  };
  // G71 leaves at 07:40 and arrives at 17:53, and a session lasts a day.
  const upheavals = [
    moveClock('03T06:30'),
    moveClock('03T07:00'),
    moveClock('03T07:20'),
    cancelRun(5),
    crash,
    moveClock('03T08:00'),
    moveClock('03T18:00'),
    cancelRun(7),
    moveClock('04T00:30'),
  ];
  const interval = Math.floor(steps.length / (upheavals.length + 1));

  const succeeded = new Set<Action>();
  let taken = 0;
  await Promise.all(
    travellers.map(async (traveller, index) => {
      for (const { action, ...dice } of steps.slice(index * STEPS_EACH, (index + 1) * STEPS_EACH)) {
        if (++taken % interval === 0) await upheavals.shift()?.();
        while (outage) await outage;
        const crashesBefore = crashes;
        try {
          if (await traveller.tryTo(action, dice)) succeeded.add(action);
        } catch (error) {
          if (crashes === crashesBefore) throw error;
        }
      }
    }),
  );
  return succeeded;
}

/** What the buyers can see: tickets from one service, requests from another, money from a third. */
async function seenBy(buyers: Buyer[]) {
  const accounts = await Promise.all(
    buyers.map(async (buyer) => {
      const { orders } = await buyer.call(orderApi.listOrders, EVERYTHING);
      const { requests } = await buyer.call(waitlistApi.listWaitlistRequests, EVERYTHING);
      const ids = new Set([...orders, ...requests].map(({ id }) => id));
      const money = await Promise.all([...ids].map((id) => moneyOf(buyer, id)));
      return { orders, requests, money };
    }),
  );
  const money = accounts.flatMap((account) => account.money);
  return {
    tickets: accounts.flatMap(({ orders }) => orders.flatMap(({ tickets }) => tickets)),
    requests: accounts.flatMap(({ requests }) => requests),
    payments: money.flatMap(({ payments }) => payments),
    refunds: money.flatMap(({ refunds }) => refunds),
  };
}

function having<Item extends { status: string }>(items: Item[], ...statuses: Item['status'][]) {
  return items.filter(({ status }) => statuses.includes(status));
}

test('a random mix of everything leaves exactly the fares, fees and open prepayments', async () => {
  const buyers = await newBuyers(railhead, TRAVELLERS + 1, 4);
  const operator = await signInAs(railhead, 'operator');
  const conductor = await signInAs(railhead, 'conductor');
  const travellers = buyers.map((buyer) => new RandomTraveller(railhead, buyer, conductor));
  // One stays out of the mix, so that a used ticket and an open prepayment are sure to be left.
  const steady = travellers.pop()!;
  await steady.tryTo('buy', { day: 0, seatClass: 'second', party: 1, pick: 0 });
  await steady.tryTo('buy', { day: 9, seatClass: 'business', party: 1, pick: 0 });
  await steady.tryTo('wait', { day: 9, seatClass: 'business', party: 1, pick: 1 });

  const succeeded = await runMix(travellers, operator);
  railhead.clock.set('2030-06-04T02:00+08:00');

  const { tickets, requests, refunds } = await eventually(async () => {
    const seen = await seenBy(buyers);
    const { tickets, requests, payments, refunds } = seen;
    expect(having([...tickets, ...requests, ...payments, ...refunds], 'unpaid', 'pending')).toEqual(
      [],
    );
    const fees = sumOf(refunds, ({ fee }) => fee);
    const due =
      sumOf(having(tickets, 'paid', 'used'), ({ fare }) => fare) +
      fees +
      sumOf(having(requests, 'waiting'), ({ prepayment }) => prepayment);
    const taken = sumOf(having(payments, 'received'), ({ amount }) => amount);
    expect(taken - sumOf(refunds, ({ amount }) => amount)).toBe(due);

    const charges = await railhead.internal(sandboxApi.listSandboxCharges, { query: {} });
    const paid = charges.filter(({ state }) => state === 'paid');
    expect(sumOf(paid, ({ amount, refunded }) => amount - refunded)).toBe(due);
    const query = { from: '2030-06-03', to: '2030-06-04' };
    const { days } = await operator.call(ledgerApi.getDailyTotals, { query });
    expect([sumOf(days, (day) => day.net), sumOf(days, (day) => day.fees)]).toEqual([due, fees]);
    const onCancelledRuns = tickets.filter(({ runId }) => runId === g71(5) || runId === g71(7));
    expect(having(onCancelledRuns, 'paid', 'used')).toEqual([]);
    return seen;
  }, 90_000);

  // The sums mean little unless the mix really did all of this.
  expect(succeeded).toEqual(new Set(Object.keys(WEIGHTS)));
  const kinds = [
    ...[...tickets, ...requests].map(({ status }) => status),
    ...refunds.map(({ reason }) => reason),
  ];
  expect(kinds).toEqual(
    expect.arrayContaining([
      ...['paid', 'used', 'changed', 'refunded', 'cancelled', 'expired'],
      ...['waiting', 'served', 'withdrawn', 'lapsed'],
      ...[
        'unwanted-payment',
        'ticket-refunded',
        'ticket-changed',
        'run-cancelled',
        'waitlist-ended',
      ],
    ]),
  );
}, 300_000);
