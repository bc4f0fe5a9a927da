import { once } from 'node:events';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { groupBy, SECOND, wayToPaySchema, type PaymentReceived, type WayToPay } from '#contracts';
import { Background, Clock, Database, Log, sql } from '#platform';
import { Providers } from '../providers/providers.js';
import { receiptsOf } from './bill-owners.js';
import { PAYMENT_COLUMNS, type PaymentRecord } from './payment.entity.js';
import { Settlement } from './settlement.js';

export const FIRST_CHECK_MS = 20 * SECOND;
/** How long orders that are expiring wait for providers. Money found later is refunded. */
const CLOSING_PATIENCE_MS = 3 * SECOND;

/** Asks providers about pending payments, since a notification may never come. */
@Injectable()
export class Reconciliation {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly providers: Providers,
    private readonly settlement: Settlement,
    background: Background,
  ) {
    // A loop for each provider, so that one that is down holds up no other.
    for (const way of wayToPaySchema.options) {
      background.every(2 * SECOND, `reconcile ${way} payments`, () => this.checkDue(way));
    }
  }

  /** Closes the open attempts at these bills, and answers with every payment received for them. */
  async closeAttempts(subjectIds: string[]): Promise<PaymentReceived[]> {
    const pending = (await this.paymentsFor(subjectIds)).filter(
      (each) => each.status === 'pending',
    );
    const signal = AbortSignal.timeout(CLOSING_PATIENCE_MS);
    const closings = [...groupBy(pending, ({ provider }) => provider)].map(([way, payments]) =>
      pLimit(this.providers.concurrencyOf(way)).map(payments, async (payment) => {
        if (!signal.aborted) await this.ask('close', payment);
      }),
    );
    await Promise.race([Promise.all(closings), once(signal, 'abort')]);
    return (await this.paymentsFor(subjectIds)).flatMap((payment) => receiptsOf(payment));
  }

  private paymentsFor(subjectIds: string[]): Promise<PaymentRecord[]> {
    return this.database.query(sql`
      SELECT ${PAYMENT_COLUMNS} FROM pay.payments
      WHERE subject_id = ANY(${subjectIds}::uuid[]) ORDER BY paid_at, id`);
  }

  /** Claims payments by moving their next check on, by half of their age. */
  private async checkDue(way: WayToPay): Promise<boolean> {
    const now = this.clock.date();
    const limit = this.providers.concurrencyOf(way);
    const due = await this.database.query<PaymentRecord>(sql`
      UPDATE pay.payments
      SET next_check_at = ${now}::timestamptz + least((${now} - created_at) / 2, interval '1 hour')
      WHERE id IN (
        SELECT id FROM pay.payments
        WHERE status = 'pending' AND provider = ${way} AND next_check_at <= ${now}
        ORDER BY next_check_at LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED)
      RETURNING ${PAYMENT_COLUMNS}`);
    await Promise.all(due.map((each) => this.ask(each.expiresAt <= now ? 'close' : 'query', each)));
    return due.length === limit;
  }

  private async ask(question: 'query' | 'close', payment: PaymentRecord): Promise<void> {
    try {
      const report = await this.providers.get(payment.provider)[question](payment);
      if (report.state !== 'open') await this.settlement.settle(payment.provider, report);
    } catch (error) {
      this.log.warn(`Could not ${question} payment ${payment.id}; it stays pending`, error);
    }
  }
}
