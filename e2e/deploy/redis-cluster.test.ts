import { SERVICES, serviceVariable } from '#contracts';
import type { Pool } from '#inventory';
import { Log, Settings } from '#platform';
import type { Demand } from '../../apps/ticket/src/writer/command.js';
import { PoolLocks } from '../../apps/ticket/src/writer/pool-locks.js';
import { RedisConnection } from '../../apps/ticket/src/writer/redis-connection.js';
import { TokenBucket } from '../../apps/ticket/src/writer/token-bucket.js';
import { eventually } from '../support/eventually.js';
import { startRedisCluster } from './support/redis-cluster.js';
import { SLOW, useWorkshop } from './support/workshop.js';

// Without Redis every buyer is let through and no pool is busy, so each refusal below proves
// that a node answered.

const SEATS = { freePerLeg: () => [3, 3] } as Pool;

const workshop = useWorkshop();
let cluster: Awaited<ReturnType<typeof startRedisCluster>>;
let one: Awaited<ReturnType<typeof replica>>;
let other: typeof one;
let runs = 0;

async function replica(isCluster: boolean) {
  const settings = new Settings({
    ...Object.fromEntries(SERVICES.map((name) => [serviceVariable(name, 'URL'), 'http://[::1]:1'])),
    RAILHEAD_INTERNAL_KEY: 'k'.repeat(32),
    RAILHEAD_REDIS_URL: cluster.url,
    RAILHEAD_REDIS_CLUSTER: String(isCluster),
  });
  const redis = new RedisConnection(settings, new Log('ticket', 'silent'));
  const parts = { bucket: new TokenBucket(redis), locks: new PoolLocks(redis) };
  workshop.keep({ stop: async () => redis.onApplicationShutdown() });
  await redis.onModuleInit();
  await eventually(() => expect(redis.isReady).toBe(true));
  return parts;
}

const newPools = () =>
  Array.from({ length: 30 }, () => ({ runId: `G${(runs += 1)}`, seatClass: 'second' }));

const buyers = (pools: Demand['pool'][], count: number): Demand[][] =>
  pools.map((pool) => [{ pool, legs: { from: 0, to: 2 }, count, seats: SEATS }]);

const distinct = async (answers: Promise<boolean[]>) => [...new Set(await answers)].sort();

beforeAll(async () => {
  cluster = await startRedisCluster(workshop);
  [one, other] = await Promise.all([replica(true), replica(true)]);
}, SLOW);

test('replicas share the tokens of pools on all three nodes', async () => {
  const pools = newPools();
  expect(await distinct(one.bucket.take(buyers(pools, 2)))).toEqual([true]);
  for (const { client } of cluster.nodes) expect(await client.keys('*tokens*')).not.toEqual([]);
  expect(await distinct(other.bucket.take(buyers(pools, 2)))).toEqual([false]);

  other.bucket.giveBack(buyers(pools, 2).flat());
  expect(await distinct(other.bucket.take(buyers(pools, 3)))).toEqual([true]);
  expect(await distinct(one.bucket.take(buyers(pools, 1)))).toEqual([false]);

  for (const pool of pools) one.bucket.refill(pool, SEATS);
  expect(await distinct(one.bucket.take(buyers(pools, 3)))).toEqual([true]);
});

test('a batch locks many pools at once, and another finds just those busy', async () => {
  const pools = newPools();
  const held = await one.locks.take(pools.slice(0, 10));
  const lease = await other.locks.take(pools);
  expect(pools.filter((pool) => !lease.covers([pool]))).toEqual(pools.slice(0, 10));

  held.release();
  expect((await one.locks.take(pools.slice(0, 10))).busy.size).toBe(0);
});

test('control: a client for one server misses the pools on the other nodes', async () => {
  const { bucket } = await replica(false);
  expect(await distinct(bucket.take(buyers(newPools(), 4)))).toEqual([false, true]);
});

test('sales go on while a node is down, and it is used again once it is back', async () => {
  const { server } = cluster.nodes[1]!;
  await server.kill();
  expect(await distinct(one.bucket.take(buyers(newPools(), 1)))).toEqual([true]);
  await server.restart();
  await eventually(async () => {
    expect(await distinct(one.bucket.take(buyers(newPools(), 4)))).toEqual([false]);
  });
});
