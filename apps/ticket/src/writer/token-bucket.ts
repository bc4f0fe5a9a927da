import { Injectable } from '@nestjs/common';
import type { Result } from 'ioredis';
import { groupBy, SECOND } from '#contracts';
import type { Pool } from '#inventory';
import { poolName, type PoolKey } from '../stock/run-stock.js';
import type { Demand } from './command.js';
import { RedisConnection } from './redis-connection.js';

/** Counters drift when a replica dies holding tokens; expiring them bounds that. */
const LIFETIME_MS = 2 * SECOND;

// The key holds one counter for each leg. Each trip {from, to, count} takes from all of its legs or
// from none, and the answer has a digit for each. A negative count gives tokens back.
const TAKE_TOKENS = `
  local trips, seed = cjson.decode(ARGV[1]), ARGV[2]
  local stored = redis.call('GET', KEYS[1])
  if not stored and not seed then return '' end
  local counters, answers = cjson.decode(stored or seed), {}
  for index, trip in ipairs(trips) do
    local first, last, count = trip[1] + 1, trip[2], trip[3]
    local fits = last <= #counters
    for leg = first, last do fits = fits and counters[leg] >= count end
    if fits then
      for leg = first, last do counters[leg] = counters[leg] - count end
    end
    answers[index] = fits and 1 or 0
  end
  if stored then
    redis.call('SET', KEYS[1], cjson.encode(counters), 'KEEPTTL')
  else
    redis.call('SET', KEYS[1], cjson.encode(counters), 'PX', ${LIFETIME_MS})
  end
  return table.concat(answers)`;

declare module 'ioredis' {
  interface RedisCommander<Context> {
    takeTokens(key: string, trips: string, ...seed: string[]): Result<string, Context>;
  }
}

/** Lets about as many buyers through to the lock as there are seats. It never decides a sale. */
@Injectable()
export class TokenBucket {
  constructor(private readonly redis: RedisConnection) {
    redis.client?.defineCommand('takeTokens', { numberOfKeys: 1, lua: TAKE_TOKENS });
  }

  /** Whether each buyer, in order, got all that they asked for. Without Redis, they all do. */
  async take(buyers: Demand[][]): Promise<boolean[]> {
    if (!this.redis.isReady) return buyers.map(() => true);
    const byPool = groupBy(buyers.flat(), ({ pool }) => poolName(pool));
    const refused = new Set(
      (await Promise.all([...byPool.values()].map((each) => this.refusedOf(each)))).flat(),
    );
    return buyers.map((demands) => {
      if (!demands.some((demand) => refused.has(demand))) return true;
      this.giveBack(demands.filter((demand) => !refused.has(demand)));
      return false;
    });
  }

  giveBack(demands: Demand[]): void {
    if (!this.redis.isReady) return;
    for (const { pool, legs, count } of demands) {
      const trips = JSON.stringify([[legs.from, legs.to, -count]]);
      this.redis.client?.takeTokens(this.keyOf(pool), trips).catch(() => undefined);
    }
  }

  /** Rebuilds the counters from the bitmap, after seats have been freed. */
  refill(pool: PoolKey, seats: Pool): void {
    if (!this.redis.isReady) return;
    const counters = JSON.stringify(seats.freePerLeg());
    this.redis.client?.set(this.keyOf(pool), counters, 'PX', LIFETIME_MS).catch(() => undefined);
  }

  private async refusedOf(ofOnePool: Demand[]): Promise<Demand[]> {
    const [first] = ofOnePool;
    if (!first) return [];
    const trips = JSON.stringify(ofOnePool.map(({ legs, count }) => [legs.from, legs.to, count]));
    const answers = await this.redis.client
      ?.takeTokens(this.keyOf(first.pool), trips, JSON.stringify(first.seats.freePerLeg()))
      .catch(() => undefined);
    return ofOnePool.filter((_, index) => answers?.[index] === '0');
  }

  private keyOf(pool: PoolKey): string {
    return `${this.redis.prefix}:tokens:${poolName(pool)}`;
  }
}
