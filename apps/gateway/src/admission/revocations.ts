import { Injectable } from '@nestjs/common';
import { MINUTE, Problem, SECOND, userApi } from '#contracts';
import { Background, Clock, ServiceClient } from '#platform';

const POLL_MS = 400;
const POLL_TIMEOUT_MS = 5 * SECOND;

/** The sessions that ended before their tokens expire, copied from the user service. */
@Injectable()
export class Revocations {
  private readonly revokedUntil = new Map<string, number>();
  private cursor: string | undefined;

  constructor(
    private readonly services: ServiceClient,
    private readonly clock: Clock,
    private readonly background: Background,
  ) {}

  async onModuleInit(): Promise<void> {
    this.background.every(MINUTE, 'forget expired sessions', () => {
      this.forgetExpired();
      return Promise.resolve();
    });
    await this.background.nowAndEvery(POLL_MS, 'read the ended sessions', () => this.refresh());
  }

  has(sessionId: string): boolean {
    this.requireLoaded();
    return this.revokedUntil.has(sessionId);
  }

  requireLoaded(): void {
    if (this.cursor !== undefined) return;
    throw new Problem('unavailable', 'Sessions cannot be checked yet; try again shortly');
  }

  /** Calls may overlap: an older cursor only makes the next answer repeat a few sessions. */
  async refresh(): Promise<void> {
    const { cursor, revoked } = await this.services.call(
      userApi.listRevocations,
      { query: { cursor: this.cursor } },
      { timeoutMs: POLL_TIMEOUT_MS },
    );
    for (const { sessionId, until } of revoked) this.revokedUntil.set(sessionId, until);
    this.cursor = cursor;
  }

  private forgetExpired(): void {
    const now = this.clock.now();
    for (const [sessionId, until] of this.revokedUntil) {
      if (until < now) this.revokedUntil.delete(sessionId);
    }
  }
}
