import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { bookingApi, MINUTE, orderApi } from '#contracts';
import { g71, newBuyer, newBuyers } from '../support/buyers.js';
import { ordersIn, rush, soldTwice, stopsOf, tally } from '../support/crowd.js';
import { eventually } from '../support/eventually.js';
import { buy, cancelOrder, untilStatus } from '../support/orders.js';
import { useRailhead } from '../support/railhead.js';
import { shown } from '../support/search.js';

const railhead = useRailhead({ replicas: { ticket: 2 }, ownKafka: true });

/** 1,500 buyers of 1,023 seats must take exactly those, whatever happens meanwhile. */
async function sellOut(day: number, meanwhile: () => Promise<unknown>) {
  const buyers = await newBuyers(railhead, 1500);
  let selling = true;
  const sale = rush(buyers, () => ({ runId: g71(day) })).finally(() => (selling = false));
  while (selling) await Promise.all([meanwhile(), sleep(15)]);
  const outcomes = await sale;
  expect(tally(outcomes)).toEqual({ booked: 1023, sold_out: 477 });
  expect(soldTwice(ordersIn(outcomes), await stopsOf(buyers[0]!, g71(day)))).toEqual([]);
}

async function withRedis(work: (redis: Redis) => Promise<unknown>) {
  const redis = new Redis(railhead.variables.RAILHEAD_REDIS_URL!);
  await work(redis).finally(() => redis.disconnect());
}

test('the bucket has a counter for each leg, and a release refills it', () =>
  withRedis(async (redis) => {
    const buyer = await newBuyer(railhead, 2);
    const stops = await stopsOf(buyer, g71(4));
    const counters = async () =>
      JSON.parse((await redis.get(`railhead:tokens:${g71(4)}:business`))!);
    const order = await buyer.book({
      runId: g71(4),
      seatClass: 'business',
      party: 2,
      from: stops[2],
      to: stops[14],
    });
    expect(await counters()).toEqual([22, 22, ...Array(12).fill(20), 22, 22, 22]);
    await cancelOrder(buyer, order);
    expect(await counters()).toEqual(Array(17).fill(22));
  }));

test('empty counters keep a buyer off the lock, but never refuse one', () =>
  withRedis(async (redis) => {
    const buyer = await newBuyer(railhead);
    const onLock = () => railhead.metric('ticket', 'sales_on_lock_total');
    const before = await onLock();
    await redis.set(`railhead:tokens:${g71(5)}:second`, JSON.stringify(Array(17).fill(0)));
    const outcome = buyer.tryBook({ runId: g71(5) });
    await sleep(500);
    expect(await onLock()).toBe(before);
    expect(await outcome).toBe('accepted');
    expect(await onLock()).toBe(before + 1);
  }));

test('flushing Redis mid-sale loses nothing', () =>
  withRedis((redis) => sellOut(6, () => redis.flushall())));

test('with Redis killed mid-sale, selling goes on', async () => {
  const { redis } = railhead.stack!.servers;
  await sellOut(7, () => sleep(200).then(() => redis.kill()));
  await redis.restart();
});

test('with Kafka down, users see their own writes, and the rest follows when it is back', async () => {
  const { kafka } = railhead.stack!.servers;
  await kafka.kill();
  const [buyer, idler] = await newBuyers(railhead, 2);
  const cancelled = await buyer!.book({ runId: g71(8) });
  expect((await buyer!.call(orderApi.listOrders, { query: {} })).orders).toMatchObject([
    { id: cancelled.id },
  ]);
  await cancelOrder(buyer!, cancelled);
  expect((await buy(buyer!, { runId: g71(8) })).status).toBe('paid');
  expect(await buyer!.tryBook({ runId: g71(9) })).toBe('accepted');
  const forgotten = await idler!.book({ runId: g71(8) });

  await kafka.restart();
  railhead.clock.advance(11 * MINUTE);
  await eventually(
    async () => expect((await shown(buyer!, { runId: g71(8) })).remaining).toBe(1022),
    MINUTE,
  );
  await untilStatus(idler!, forgotten, 'expired');
});

test('with PostgreSQL down, buyers get a 503 with Retry-After, and search goes on', async () => {
  const { postgres } = railhead.stack!.servers;
  const buyer = await newBuyer(railhead);
  await postgres.stop();
  const attempt = { body: buyer.booking(), idempotencyKey: 'kept' };
  expect(await buyer.send(bookingApi.book, attempt)).toMatchObject({
    status: 503,
    headers: { 'retry-after': '1' },
  });
  expect((await shown(buyer)).remaining).toBe(1023);
  await postgres.restart();
  await eventually(() => buyer.call(bookingApi.book, attempt));
});
