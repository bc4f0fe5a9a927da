import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { HOUR, SECOND, wayToPaySchema, type WayToPay } from '#contracts';
import { Background, Clock, Database, isPassingFault, messageOf, rows, sql } from '#platform';
import { unindexed } from '#platform';
import { Providers } from '../providers/providers.js';
import { RefundBook } from './refund-book.js';
import { RefundRecord } from './refund.entity.js';

/** A refund whose process dies is taken up again after this. Its id makes a repeat harmless. */
const LEASE_MS = 10 * SECOND;
const FIRST_RETRY_MS = 5 * SECOND;
const LONGEST_RETRY_MS = HOUR;

interface Failure {
  id: string;
  error: string;
  retryAt: Date;
}

/** Asks providers to pay the refunds that are due, until each succeeds. */
@Injectable()
export class Payouts {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly providers: Providers,
    private readonly book: RefundBook,
    background: Background,
  ) {
    for (const way of wayToPaySchema.options) {
      background.every(SECOND / 2, `pay ${way} refunds`, () => this.payDue(way));
    }
  }

  /** Answers whether more may be waiting. */
  async payDue(way: WayToPay): Promise<boolean> {
    const now = this.clock.now();
    const limit = this.providers.concurrencyOf(way);
    const claimed = await this.database.query<{ id: string }>(sql`
      UPDATE pay.refunds SET next_attempt_at = ${new Date(now + LEASE_MS)}
      WHERE id IN (
        SELECT id FROM pay.refunds
        WHERE paid_at IS NULL AND provider = ${way} AND next_attempt_at <= ${new Date(now)}
        ORDER BY next_attempt_at LIMIT ${limit} FOR UPDATE SKIP LOCKED)
      RETURNING id`);
    if (claimed.length === 0) return false;
    const ids = claimed.map(({ id }) => id);
    const refunds = await this.database.manager.findBy(RefundRecord, { id: In(ids) });
    return (await this.pay(refunds)) > 0 && claimed.length === limit;
  }

  /** Answers how many were paid. */
  async pay(refunds: RefundRecord[]): Promise<number> {
    const paid: string[] = [];
    const failures: Failure[] = [];
    await Promise.all(
      refunds.map(async (refund) => {
        try {
          await this.providers.get(refund.provider).refund(refund);
          paid.push(refund.id);
        } catch (error) {
          failures.push(this.failureOf(refund, error));
        }
      }),
    );
    if (paid.length > 0) await this.book.markPaid(paid);
    if (failures.length > 0) await this.postpone(failures);
    return paid.length;
  }

  /** Only a refusal lengthens the pause, so that the end of an outage is noticed at once. */
  private failureOf({ id, attempts }: RefundRecord, error: unknown): Failure {
    const doublings = isPassingFault(error) ? 0 : attempts;
    const pause = Math.min(FIRST_RETRY_MS * 2 ** doublings, LONGEST_RETRY_MS);
    return { id, error: messageOf(error), retryAt: new Date(this.clock.now() + pause) };
  }

  private async postpone(failures: Failure[]): Promise<void> {
    await this.database.query(sql`
      UPDATE pay.refunds
      SET attempts = attempts + 1, last_error = left(error, 500), next_attempt_at = "retryAt"
      FROM ${rows(failures, 'failure (id uuid, error text, "retryAt" timestamptz)')}
      WHERE refunds.id = failure.id AND ${unindexed(sql`paid_at IS NULL`)}`);
  }
}
