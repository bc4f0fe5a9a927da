import CircuitBreaker from 'opossum';
import { Problem, SECOND } from '#contracts';
import { messageOf } from '#platform';

export const PROVIDER_TIMEOUT_MS = 8 * SECOND;
/** Gentle enough for a provider's rate limits. */
export const REMOTE_CONCURRENCY = 10;

type Call = () => Promise<unknown>;

/** Stops calling a provider that is down. A provider that refuses a call is not down. */
export class ProviderBreaker {
  private readonly breaker: CircuitBreaker<[Call]>;

  constructor(
    private readonly name: string,
    private readonly statusOf: (error: unknown) => number | undefined,
  ) {
    this.breaker = new CircuitBreaker((call: Call) => call(), {
      timeout: PROVIDER_TIMEOUT_MS,
      volumeThreshold: 10,
      rollingCountTimeout: 30 * SECOND,
      resetTimeout: 2 * SECOND,
      errorFilter: (error: unknown) => this.isRefusal(error),
    });
  }

  get isOpen(): boolean {
    return this.breaker.opened;
  }

  /** Throws the provider's own refusal, or else `provider_unavailable`. */
  async call<Result>(call: () => Promise<Result>): Promise<Result> {
    try {
      return (await this.breaker.fire(call)) as Result;
    } catch (error) {
      if (this.isRefusal(error)) throw error;
      const detail = `${this.name} is not answering: ${messageOf(error)}`;
      throw new Problem('provider_unavailable', detail);
    }
  }

  private isRefusal(error: unknown): boolean {
    const status = this.statusOf(error) ?? 0;
    return status >= 400 && status < 500 && status !== 429;
  }
}
