import { once } from 'node:events';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { groupBy, SECOND, wayToPaySchema, type PaymentReceived, type WayToPay } from '#contracts';
import { Background, Clock, Database, isPassingFault, Log, sql, type Sql } from '#platform';
import { unindexed } from '#platform';
import { Providers } from '../providers/providers.js';
import { receiptsOf } from './bill-owners.js';
import { PAYMENT_COLUMNS, type PaymentRecord } from './payment.entity.js';
import { Settlement } from './settlement.js';

export const FIRST_CHECK_MS = 20 * SECOND;
/** A question that got no answer, or whose process died, is asked again after this. */
const LEASE_MS = 10 * SECOND;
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
    await this.checkNext(pending, sql`${this.leaseEnd()}`);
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

  /** Answers whether more may be waiting. */
  private async checkDue(way: WayToPay): Promise<boolean> {
    const now = this.clock.date();
    const limit = this.providers.concurrencyOf(way);
    const due = await this.database.query<PaymentRecord>(sql`
      UPDATE pay.payments SET next_check_at = ${this.leaseEnd()}
      WHERE id IN (
        SELECT id FROM pay.payments
        WHERE status = 'pending' AND provider = ${way} AND next_check_at <= ${now}
        ORDER BY next_check_at LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED)
      RETURNING ${PAYMENT_COLUMNS}`);
    const answers = await Promise.all(
      due.map((each) => this.ask(each.expiresAt <= now ? 'close' : 'query', each)),
    );
    const answered = due.filter((_, index) => answers[index]);
    await this.checkNext(
      answered,
      sql`${now}::timestamptz + least((${now} - created_at) / 2, interval '1 hour')`,
    );
    return due.length === limit && answered.length > 0;
  }

  private leaseEnd(): Date {
    return new Date(this.clock.now() + LEASE_MS);
  }

  /** A payment that is locked is being settled or claimed, and needs no new time. */
  private async checkNext(payments: PaymentRecord[], at: Sql): Promise<void> {
    if (payments.length === 0) return;
    await this.database.query(sql`
      UPDATE pay.payments SET next_check_at = ${at}
      WHERE id IN (
        SELECT id FROM pay.payments
        WHERE id = ANY(${payments.map(({ id }) => id)}::uuid[])
          AND ${unindexed(sql`status = 'pending'`)}
        FOR NO KEY UPDATE SKIP LOCKED)`);
  }

  /** False if an outage kept the answer from coming, or from being stored. */
  private async ask(question: 'query' | 'close', payment: PaymentRecord): Promise<boolean> {
    try {
      const report = await this.providers.get(payment.provider)[question](payment);
      if (report.state !== 'open') await this.settlement.settle(payment.provider, report);
      return true;
    } catch (error) {
      this.log.warn(`Could not ${question} payment ${payment.id}; it stays pending`, error);
      return !isPassingFault(error);
    }
  }
}
