import { Injectable } from '@nestjs/common';
import {
  addDays,
  daysBetween,
  instantAt,
  MOVEMENTS_IN_A_PART,
  sumOf,
  type Days,
  type ledgerApi,
  type OutputOf,
} from '#contracts';
import { Database, noSql, sql, type Sql } from '#platform';
import type { Movement } from './ledger-csv.js';

type DailyTotals = OutputOf<typeof ledgerApi.getDailyTotals>;
type Day = DailyTotals['days'][number];
type Till = OutputOf<typeof ledgerApi.listTills>['tills'][number];

export interface Period extends Days {
  zone: string;
}

function startOfDay({ from, zone }: Period, day: number): Date {
  return new Date(instantAt(addDays(from, day), '00:00', zone));
}

function lengthOf({ from, to }: Period): number {
  return daysBetween(from, to) + 1;
}

function endOf(period: Period): Date {
  return startOfDay(period, lengthOf(period));
}

function within(period: Period): Sql {
  return sql`at >= ${startOfDay(period, 0)} AND at < ${endOf(period)}`;
}

function total(kind: string): Sql {
  return sql`coalesce(sum(amount) FILTER (WHERE kind = ${kind}), 0)::float8`;
}

function partsFor(movements: number): number {
  return Math.ceil(movements / MOVEMENTS_IN_A_PART);
}

@Injectable()
export class LedgerReports {
  constructor(private readonly database: Database) {}

  async dailyTotals(period: Period): Promise<DailyTotals> {
    const starts = Array.from({ length: lengthOf(period) }, (_, day) => startOfDay(period, day));
    const found = await this.database.query<Day & { movements: number }>(sql`
      SELECT ${period.from}::date + width_bucket(at, ${starts}::timestamptz[]) - 1 AS date,
        currency, ${total('sale')} AS sales, ${total('refund')} AS refunds,
        ${total('fee')} - ${total('returned-fee')} AS fees,
        ${total('sale')} - ${total('refund')} AS net, count(*)::float8 AS movements
      FROM pay.ledger WHERE ${within(period)} GROUP BY 1, 2 ORDER BY 1, 2`);
    return {
      days: found.map(({ movements, ...day }) => day),
      parts: partsFor(sumOf(found, ({ movements }) => movements)),
    };
  }

  async countParts(period: Period): Promise<number> {
    const [found] = await this.database.query<{ count: number }>(
      sql`SELECT count(*)::float8 FROM pay.ledger WHERE ${within(period)}`,
    );
    return partsFor(found?.count ?? 0);
  }

  /** Earlier parts are skipped in the index alone, and only this part's payments are read. */
  movements(period: Period, part: number): Promise<Movement[]> {
    return this.database.query(sql`
      SELECT number::text, at, kind, debit, credit, part.amount::float8, part.currency,
        order_id AS "orderId", payment_id AS "paymentId", refund_id AS "refundId", description
      FROM (
        SELECT * FROM pay.ledger WHERE at < ${endOf(period)} AND (at, number) >= (
          SELECT at, number FROM pay.ledger WHERE ${within(period)} ORDER BY at, number
          OFFSET ${(part - 1) * MOVEMENTS_IN_A_PART} LIMIT 1)
        ORDER BY at, number LIMIT ${MOVEMENTS_IN_A_PART}
      ) part, LATERAL (
        SELECT order_id, description FROM pay.payments WHERE id = payment_id OFFSET 0) payment
      ORDER BY at, part.number`);
  }

  tills(period: Period, clerkId: string | undefined): Promise<Till[]> {
    return this.database.query(sql`
      SELECT clerk_id AS "clerkId", currency, ${total('sale')} AS taken,
        ${total('payout')} AS "paidOut", ${total('sale')} - ${total('payout')} AS total
      FROM pay.ledger
      WHERE ${within(period)} AND clerk_id IS NOT NULL
        ${clerkId ? sql`AND clerk_id = ${clerkId}` : noSql}
      GROUP BY 1, 2 ORDER BY 1, 2`);
  }
}
