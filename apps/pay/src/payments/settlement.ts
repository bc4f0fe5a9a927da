import { Injectable } from '@nestjs/common';
import { paymentReceived, Problem, type Cause, type WayToPay } from '#contracts';
import { Batcher, Clock, Database, isWriteConflict, Outbox, outgoing, sql } from '#platform';
import { unindexed } from '#platform';
import { enterInLedger } from '../ledger/movements.js';
import type { Report } from '../providers/provider.js';
import { receiptsOf } from './bill-owners.js';
import { PAYMENT_COLUMNS, type PaymentRecord } from './payment.entity.js';

type SourcedReport = Report & { provider: WayToPay; cause?: Cause };

function mismatch(report: SourcedReport, payment: PaymentRecord): string | undefined {
  if (report.provider !== payment.provider) return 'provider';
  if (report.reference !== undefined && report.reference !== payment.reference) return 'checkout';
  if (report.state !== 'paid') return undefined;
  if (report.currency !== payment.currency) return 'currency';
  return report.amount === payment.amount ? undefined : 'amount';
}

/** Money that arrives counts even for a closed payment: the bill's owner then has it refunded. */
function statusAfter({ state }: Report, { status }: PaymentRecord): PaymentRecord['status'] {
  if (state === 'paid') return 'received';
  return state === 'closed' && status === 'pending' ? 'closed' : status;
}

/** The one place where a payment changes status, whether a provider tells us or we ask it. */
@Injectable()
export class Settlement {
  private readonly batcher = new Batcher((reports: SourcedReport[]) => this.settleAll(reports));

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /** Answers with the payment as it then is. Throws at a report that does not match it. */
  async settle(provider: WayToPay, report: Report, cause?: Cause): Promise<PaymentRecord> {
    const outcome = await this.batcher.add({ ...report, provider, cause });
    if (outcome instanceof Problem) throw outcome;
    return outcome;
  }

  private async settleAll(reports: SourcedReport[]): Promise<(PaymentRecord | Problem)[]> {
    for (;;) {
      try {
        return await this.readDecideWrite(reports);
      } catch (error) {
        // Another replica entered one of these sales first. The next read will show it.
        if (!isWriteConflict(error)) throw error;
      }
    }
  }

  private async readDecideWrite(reports: SourcedReport[]): Promise<(PaymentRecord | Problem)[]> {
    const stored = await this.database.query<PaymentRecord>(sql`
      SELECT ${PAYMENT_COLUMNS} FROM pay.payments
      WHERE id = ANY(${reports.map(({ paymentId }) => paymentId)}::uuid[])`);
    const payments = new Map(stored.map((payment) => [payment.id, payment]));
    const now = this.clock.date();
    const changed = new Map<PaymentRecord, Cause | undefined>();
    const outcomes = reports.map((report) => {
      const payment = payments.get(report.paymentId);
      if (!payment) return new Problem('notification_refused', 'There is no such payment');
      const field = mismatch(report, payment);
      if (field) return new Problem('notification_refused', `The ${field} is not the payment's`);
      const status = statusAfter(report, payment);
      if (status === payment.status) return payment;
      Object.assign(payment, { status, paidAt: status === 'received' ? now : null });
      changed.set(payment, report.cause);
      return payment;
    });
    if (changed.size > 0) await this.write(changed, now);
    return outcomes;
  }

  /** The ledger takes one sale for a payment, so a second writer fails whole, events included. */
  private async write(causes: Map<PaymentRecord, Cause | undefined>, now: Date): Promise<void> {
    const changed = [...causes.keys()];
    const idsOf = (status: PaymentRecord['status']): string[] =>
      changed.filter((payment) => payment.status === status).map(({ id }) => id);
    const events = this.outbox.stage(
      changed
        .flatMap((payment) => receiptsOf(payment, causes.get(payment)))
        .map((receipt) => outgoing(paymentReceived, receipt)),
    );
    const sales = sql`
      SELECT id, NULL::uuid, amount, currency, provider,
        CASE provider WHEN 'cash' THEN payer_id END
      FROM received`;
    await this.database.query(sql`
      WITH received AS (
        UPDATE pay.payments SET status = 'received', paid_at = ${now}
        WHERE id = ANY(${idsOf('received')}::uuid[])
        RETURNING id, amount, currency, provider, payer_id
      ), closed AS (
        UPDATE pay.payments SET status = 'closed'
        WHERE id = ANY(${idsOf('closed')}::uuid[]) AND ${unindexed(sql`status = 'pending'`)}
      ), announced AS (${events.insert})
      ${enterInLedger('sale', now, sales)}`);
    events.send();
  }
}
