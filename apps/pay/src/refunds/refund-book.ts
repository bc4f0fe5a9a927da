import { Injectable } from '@nestjs/common';
import { refundPaid, type RefundPaid, type RefundRequested, type WayToPay } from '#contracts';
import { Clock, Database, Outbox, outgoing, rows, sql, unindexed, type Sql } from '#platform';
import { enterInLedger } from '../ledger/movements.js';

/** The ledger's view of the refunds in a `WITH` clause named `changed`. */
function movementsOf(amount: Sql, clerkId: Sql): Sql {
  return sql`
    SELECT payment.id, changed.id, ${amount}, payment.currency, changed.provider, ${clerkId}
    FROM changed JOIN pay.payments payment ON payment.id = changed.payment_id
    WHERE ${amount} > 0`;
}

const NO_TILL = sql`NULL::uuid`;
const OWED = movementsOf(sql`changed.amount`, NO_TILL);
const KEPT = movementsOf(sql`changed.fee`, NO_TILL);
const GIVEN_BACK = movementsOf(sql`-changed.fee`, NO_TILL);
const PAID_OUT = movementsOf(sql`changed.amount`, sql`changed.clerk_id`);

/** Every change to a refund that moves money, each written with its ledger entries. */
@Injectable()
export class RefundBook {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly clock: Clock,
  ) {}

  /**
   * Records each id once. Cash that was not wanted goes straight back from the till that took it;
   * other cash with no clerk named waits to be collected.
   */
  async record(requests: RefundRequested[]): Promise<void> {
    const now = this.clock.date();
    const given = rows(
      requests,
      'given (id uuid, "paymentId" uuid, amount bigint, fee bigint, reason text, "clerkId" uuid)',
    );
    await this.database.query(sql`
      WITH routed AS (
        SELECT given.*,
          CASE WHEN "clerkId" IS NULL THEN payment.provider END AS original_provider,
          coalesce("clerkId", CASE WHEN payment.provider = 'cash' AND reason = 'unwanted-payment'
            THEN payment.payer_id END) AS clerk_id
        FROM ${given} LEFT JOIN pay.payments payment ON payment.id = "paymentId"
      ), changed AS (
        INSERT INTO pay.refunds (id, payment_id, amount, fee, reason, provider, clerk_id,
          created_at, paid_at, next_attempt_at)
        SELECT id, "paymentId", amount, fee, reason, coalesce(original_provider, 'cash'), clerk_id,
          ${now}, CASE WHEN amount = 0 THEN ${now}::timestamptz END,
          CASE WHEN amount > 0 AND (clerk_id IS NOT NULL OR original_provider <> 'cash')
            THEN ${now}::timestamptz END
        FROM routed ORDER BY id
        ON CONFLICT DO NOTHING RETURNING *
      ), owed AS (${enterInLedger('refund', now, OWED)}
      ), kept AS (${enterInLedger('fee', now, KEPT)}
      ), given_back AS (${enterInLedger('returned-fee', now, GIVEN_BACK)})
      UPDATE pay.payments SET returned = returned + sums.amount
      FROM (SELECT payment_id, sum(amount) AS amount FROM changed GROUP BY payment_id) sums
      WHERE id = sums.payment_id`);
  }

  /** Answers how many were still unpaid. `clerkId` is the till of cash that was collected. */
  async markPaid(ids: string[], clerkId: string | null = null): Promise<number> {
    const now = this.clock.date();
    return this.database.transaction(async (transaction) => {
      const paid = await transaction.query<Omit<RefundPaid, 'paidAt'>>(sql`
        WITH changed AS (
          UPDATE pay.refunds
          SET paid_at = ${now}, next_attempt_at = NULL, last_error = NULL,
            clerk_id = coalesce(clerk_id, ${clerkId})
          WHERE id = ANY(${ids}::uuid[]) AND ${unindexed(sql`paid_at IS NULL`)} RETURNING *
        ), entered AS (${enterInLedger('payout', now, PAID_OUT)})
        SELECT changed.id, order_id AS "orderId", account_id AS "accountId",
          changed.amount::float8, currency, reason
        FROM changed JOIN pay.payments payment ON payment.id = changed.payment_id`);
      await this.outbox.add(
        transaction,
        paid.map((refund) => outgoing(refundPaid, { ...refund, paidAt: now.toISOString() })),
      );
      return paid.length;
    });
  }

  /** A bank can send a refund back days later. The money is then owed again. */
  async reopen(provider: WayToPay, id: string): Promise<void> {
    const now = this.clock.date();
    await this.database.query(sql`
      WITH changed AS (
        UPDATE pay.refunds
        SET paid_at = NULL, next_attempt_at = ${now}, last_error = 'The refund failed after it was sent'
        WHERE id = ${id} AND provider = ${provider} AND paid_at IS NOT NULL RETURNING *
      )
      ${enterInLedger('failed-payout', now, PAID_OUT)}`);
  }
}
