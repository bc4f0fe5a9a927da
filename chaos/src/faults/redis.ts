import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { MINUTE, SECOND } from '#contracts';
import type { Scene } from '../scene.js';
import type { Injection } from './fault.js';
import { kill } from './processes.js';

const LOCKS = '*:locks}:*';
/** Twice a lock's lease. */
const STALL_MS = 4 * SECOND;
/** Longer than a running replica keeps a lock. */
const TELLING_MS = 300;

async function withRedis<Result>(
  { installation }: Scene,
  work: (redis: Redis) => Promise<Result>,
): Promise<Result> {
  const redis = new Redis(installation.stack.servers.redis.url);
  return work(redis).finally(() => redis.disconnect());
}

export const flushRedis: Injection = (scene) =>
  withRedis(scene, async (redis) => {
    for (let burst = 0; burst < 8; burst++) {
      await scene.pacer.burst();
      await redis.flushall();
    }
    return undefined;
  });

/** Back soon enough that the snapshot's counters and locks are wrong, but not yet expired. */
export const restoreOldSnapshot: Injection = async (scene) => {
  await scene.pacer.burst();
  const [, folder] = await withRedis(scene, async (redis) => {
    await redis.save();
    return redis.config('GET', 'dir') as Promise<[string, string]>;
  });
  await sleep(SECOND / 2);
  await kill(scene, scene.installation.partsNamed('redis'), 0);
  await rm(join(folder, 'dump.rdb'));
  await sleep(2 * SECOND);
  return undefined;
};

/** Stops a ticket replica whenever a lock is held, until one is caught with the lock. */
export const stallLockHolder: Injection = (scene, dice) =>
  withRedis(scene, async (redis) => {
    const giveUp = AbortSignal.timeout(MINUTE);
    for (;;) {
      const [lock] = await redis.keys(LOCKS);
      const holder = lock && (await redis.get(lock));
      if (!holder) {
        await sleep(2, undefined, { signal: giveUp });
        continue;
      }
      const { pid } = dice.pick(scene.installation.partsNamed('ticket'));
      process.kill(pid, 'SIGSTOP');
      try {
        await sleep(TELLING_MS);
        if ((await redis.get(lock)) !== holder) continue;
        await sleep(STALL_MS);
        return undefined;
      } finally {
        process.kill(pid, 'SIGCONT');
      }
    }
  });
