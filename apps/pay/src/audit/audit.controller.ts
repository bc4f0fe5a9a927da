import { Controller } from '@nestjs/common';
import { AUDIT_PAGE_SIZE, payApi as api, type InputOf, type OutputOf } from '#contracts';
import { Database, Route, sql } from '#platform';

const MAX_BREACHES = 100;

/** Each query finds breaches of one invariant, in words. */
const INVARIANTS = [
  sql`
    SELECT format('Payment %s is %s for %s, but the ledger has sales of %s',
      coalesce(id, payment_id), status, amount, coalesce(entered, 0))
    FROM pay.payments FULL JOIN (
      SELECT payment_id, sum(amount) AS entered FROM pay.ledger WHERE kind = 'sale' GROUP BY 1
    ) sales ON payment_id = id
    WHERE entered IS DISTINCT FROM CASE status WHEN 'received' THEN amount END`,
  sql`
    SELECT format('Payment %s has returned %s, but its refunds come to %s',
      id, returned, coalesce(refunded, 0))
    FROM pay.payments LEFT JOIN (
      SELECT payment_id, sum(amount) AS refunded FROM pay.refunds GROUP BY 1
    ) sums ON payment_id = id
    WHERE returned <> coalesce(refunded, 0)`,
  sql`
    SELECT format('Refund %s does not match its ledger entries', coalesce(id, refund_id))
    FROM pay.refunds FULL JOIN (
      SELECT refund_id,
        sum(amount) FILTER (WHERE kind = 'refund') AS owed,
        sum(CASE kind WHEN 'fee' THEN amount WHEN 'returned-fee' THEN -amount END) AS kept,
        sum(CASE kind WHEN 'payout' THEN amount WHEN 'failed-payout' THEN -amount END) AS paid
      FROM pay.ledger WHERE refund_id IS NOT NULL GROUP BY 1
    ) entered ON refund_id = id
    WHERE (coalesce(owed, 0), coalesce(kept, 0), coalesce(paid, 0))
      IS DISTINCT FROM (amount, fee, CASE WHEN paid_at IS NULL THEN 0 ELSE amount END)`,
];

@Controller()
export class AuditController {
  constructor(private readonly database: Database) {}

  @Route(api.auditInvariants)
  async invariants(): Promise<OutputOf<typeof api.auditInvariants>> {
    const breaches: string[] = [];
    for (const invariant of INVARIANTS) {
      const found = await this.database.query<{ format: string }>(
        sql`${invariant} LIMIT ${MAX_BREACHES}`,
      );
      breaches.push(...found.map(({ format }) => format));
    }
    return { breaches };
  }

  @Route(api.auditOrders)
  orders({ query }: InputOf<typeof api.auditOrders>): Promise<OutputOf<typeof api.auditOrders>> {
    return this.database.query(sql`
      SELECT order_id AS "orderId", sum(amount)::float8 AS taken, sum(returned)::float8 AS returned
      FROM pay.payments
      WHERE status = 'received' AND order_id BETWEEN ${query.first} AND ${query.last}
      GROUP BY order_id ORDER BY order_id LIMIT ${AUDIT_PAGE_SIZE}`);
  }
}
