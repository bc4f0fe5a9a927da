import { Injectable } from '@nestjs/common';
import Redlock, { ExecutionError, ResourceLockedError, type Lock } from 'redlock';
import { SECOND } from '#contracts';
import { poolName, type PoolKey } from '../stock/run-stock.js';
import { RedisConnection } from './redis-connection.js';

const LEASE_MS = 2 * SECOND;

/** The locks that one batch got. */
export class Lease {
  readonly locks: Lock[] = [];
  readonly busy = new Set<string>();

  covers(pools: readonly PoolKey[]): boolean {
    return this.busy.size === 0 || !pools.some((pool) => this.busy.has(poolName(pool)));
  }

  /** Releasing fails once a lock has expired, by which time there is nothing to release. */
  release(): void {
    for (const lock of this.locks) lock.release().catch(() => undefined);
  }
}

/**
 * A Redlock for each pool, so that replicas take turns rather than waste work. It is not what keeps
 * a seat from being sold twice: the pool's version in PostgreSQL is.
 */
@Injectable()
export class PoolLocks {
  private readonly redlock: Redlock | undefined;

  constructor(private readonly redis: RedisConnection) {
    this.redlock = redis.client && new Redlock([redis.client], { retryCount: 0 });
  }

  /** Tries once and never waits. Without Redis, no pool is busy. */
  async take(pools: readonly PoolKey[]): Promise<Lease> {
    const lease = new Lease();
    if (this.redis.isReady && pools.length > 0)
      await this.acquire([...new Set(pools.map(poolName))], lease);
    return lease;
  }

  /** Asks for all at once, which usually works, and halves the list to find those that are busy. */
  private async acquire(names: string[], lease: Lease): Promise<void> {
    try {
      // One hash tag, because Redis Cluster lets a script touch only one slot.
      const keys = names.map((name) => `{${this.redis.prefix}:locks}:${name}`);
      const lock = await this.redlock?.acquire(keys, LEASE_MS);
      if (lock) lease.locks.push(lock);
    } catch (error) {
      if (!(await isHeldByAnother(error))) return;
      if (names.length === 1) {
        lease.busy.add(names.join());
        return;
      }
      const half = names.length >> 1;
      await Promise.all(
        [names.slice(0, half), names.slice(half)].map((part) => this.acquire(part, lease)),
      );
    }
  }
}

async function isHeldByAnother(error: unknown): Promise<boolean> {
  if (!(error instanceof ExecutionError)) return false;
  const votes = (await error.attempts[0])?.votesAgainst.values() ?? [];
  return [...votes].some((vote) => vote instanceof ResourceLockedError);
}
