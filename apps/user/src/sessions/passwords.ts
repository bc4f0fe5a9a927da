import { availableParallelism } from 'node:os';
import { Injectable } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';
import pLimit, { type LimitFunction } from 'p-limit';
import { MINUTE, Problem } from '#contracts';
import { CurrentOperator } from '#platform';
import type { Account } from '../accounts/account.entity.js';
import type { Login } from '../accounts/logins.js';
import { Attempts } from './attempts.js';

// Half of Node's thread pool, which files and name look-ups need too. On a small machine, two
// would let a flood of logins take the cores from bookings.
const HASHES_AT_ONCE = availableParallelism() < 4 ? 1 : 2;
// About five seconds of work.
const MAX_WAITING = 200 * HASHES_AT_ONCE;
const MAX_WAITING_OF_ADDRESS = 200;

/** Hashes passwords with Argon2id (19 MiB, two passes), and limits guesses at them. */
@Injectable()
export class Passwords {
  private readonly queue = pLimit(HASHES_AT_ONCE);
  private readonly queueOfAddress = new Map<string, LimitFunction>();

  constructor(
    private readonly attempts: Attempts,
    private readonly operator: CurrentOperator,
  ) {}

  hash(password: string): Promise<string> {
    return this.inTurn(() => hash(password));
  }

  /**
   * The limit is applied after hashing as well as before, to right guesses and wrong ones alike,
   * so guesses sent at once learn no more than guesses sent in turn.
   */
  async match({ name, account }: Login, password: string, address: string): Promise<boolean> {
    const { failedLogins, failedLoginMinutes } = (await this.operator.get()).rules.rateLimits;
    const limit = {
      key: ['login', name, address],
      most: failedLogins,
      windowMs: failedLoginMinutes * MINUTE,
      refusal: 'Too many wrong passwords; try again later',
    };
    await this.attempts.check(limit);
    const matches = await this.inTurnOf(address, () =>
      this.verify(account?.passwordHash, password),
    );
    await (matches ? this.attempts.check(limit) : this.attempts.count(limit));
    return matches;
  }

  /** For a change that a stolen token alone must not be able to make. */
  async confirm(account: Account, password: string, address: string): Promise<void> {
    const matches = await this.match({ name: account.username, account }, password, address);
    if (!matches) throw new Problem('wrong_password');
  }

  private async verify(stored: string | null | undefined, password: string): Promise<boolean> {
    if (stored) return this.inTurn(() => verify(stored, password));
    // An unknown name takes as long as a wrong password.
    await this.hash(password);
    return false;
  }

  /** An address queues behind itself, so that its flood of logins delays nobody else. */
  private async inTurnOf<Result>(address: string, work: () => Promise<Result>): Promise<Result> {
    const queue = this.queueOfAddress.get(address) ?? pLimit(HASHES_AT_ONCE);
    if (queue.pendingCount >= MAX_WAITING_OF_ADDRESS) {
      throw new Problem('rate_limited', 'Too many logins from your address at once', 1);
    }
    this.queueOfAddress.set(address, queue);
    try {
      return await queue(work);
    } finally {
      if (queue.pendingCount === 0) this.queueOfAddress.delete(address);
    }
  }

  private async inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.queue.pendingCount < MAX_WAITING) return this.queue(work);
    throw new Problem('unavailable', 'Too many people are logging in; try again shortly');
  }
}
