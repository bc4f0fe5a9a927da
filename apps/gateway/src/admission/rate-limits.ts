import { Injectable } from '@nestjs/common';
import { DEFAULT_RULES, Problem, SECOND } from '#contracts';
import { Background, Clock, CurrentOperator } from '#platform';

/**
 * Counts each address's and account's requests to this gateway in the current second. Nothing
 * older is kept, so memory is bounded by what one process can receive in a second.
 */
@Injectable()
export class RateLimits {
  private limits = DEFAULT_RULES.rateLimits;
  private second = 0;
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly clock: Clock,
    private readonly operator: CurrentOperator,
    private readonly background: Background,
  ) {}

  async onModuleInit(): Promise<void> {
    await this.background.nowAndEvery(SECOND, "read the operator's rate limits", async () => {
      this.limits = (await this.operator.get()).rules.rateLimits;
    });
  }

  countAddress(address: string): void {
    this.count(address, this.limits.addressPerSecond, 'address');
  }

  countAccount(accountId: string): void {
    this.count(accountId, this.limits.accountPerSecond, 'account');
  }

  private count(key: string, limit: number, kind: string): void {
    const second = Math.floor(this.clock.now() / SECOND);
    if (second !== this.second) {
      this.second = second;
      this.counts.clear();
    }
    const count = this.counts.get(key) ?? 0;
    if (count >= limit) {
      throw new Problem('rate_limited', `One ${kind} may make ${limit} requests a second`, 1);
    }
    this.counts.set(key, count + 1);
  }
}
