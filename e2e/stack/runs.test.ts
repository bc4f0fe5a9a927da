import { Redis } from 'ioredis';
import pLimit from 'p-limit';
import { ledgerApi, manifestApi, payApi, runApi, sumOf } from '#contracts';
import { signInAs } from '../support/accounts.js';
import { g71, newBuyer, newBuyers } from '../support/buyers.js';
import { eventually } from '../support/eventually.js';
import { pay } from '../support/payments.js';
import { useRailhead } from '../support/railhead.js';

const TICKETS = 3000;
const PARTY = 3;
/** Each of G71's 1,023 second-class seats can be sold once on each of these. */
const STRETCHES = [
  { from: 'BXP', to: 'SJP' },
  { from: 'SJP', to: 'WHN' },
  { from: 'WHN', to: 'IOQ' },
];

const railhead = useRailhead();

test('cancelling a run of 3,000 tickets refunds them all', async () => {
  const operator = await signInAs(railhead, 'operator');
  const params = { runId: g71(10) };
  const buyers = await newBuyers(railhead, TICKETS / PARTY, PARTY);
  const orders = await pLimit(64).map(buyers, async (buyer, index) => {
    const order = await buyer.book({ party: PARTY, ...STRETCHES[index % STRETCHES.length] });
    await pay(buyer, order.id);
    return order;
  });
  const sales = sumOf(orders, ({ total }) => total);

  await operator.call(runApi.cancelRun, { params });
  await eventually(async () => {
    const query = { from: '2030-06-03', to: '2030-06-03' };
    const { days } = await operator.call(ledgerApi.getDailyTotals, { query });
    expect(days).toMatchObject([{ sales, refunds: sales, fees: 0 }]);
    expect((await operator.call(payApi.listPendingRefunds, { query: {} })).total).toBe(0);
  }, 120_000);

  const { tickets } = await operator.call(manifestApi.getManifest, { params });
  expect(tickets.filter(({ status }) => status === 'refunded')).toHaveLength(TICKETS);
  await eventually(async () =>
    expect((await operator.call(runApi.getOccupancy, { params })).run.load).toBe(0),
  );
}, 600_000);

test('a run that stops selling leaves nothing in Redis', async () => {
  const redis = new Redis(railhead.variables.RAILHEAD_REDIS_URL!);
  try {
    await eventually(async () => {
      await (await newBuyer(railhead)).book({ runId: g71(11) });
      expect(await redis.keys(`*${g71(11)}*`)).not.toEqual([]);
    });
    await eventually(async () => expect(await redis.keys('*G71*')).toEqual([]));
  } finally {
    redis.disconnect();
  }
});
