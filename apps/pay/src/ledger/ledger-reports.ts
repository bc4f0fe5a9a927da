import { Injectable } from '@nestjs/common';
import { sumOf, type ledgerApi, type OutputOf } from '#contracts';
import { Database, noSql, sql, type Sql } from '#platform';
import { partsFor } from './ledger-parts.js';
import { lengthOf, startOfDay, within, type Period } from './period.js';

type DailyTotals = OutputOf<typeof ledgerApi.getDailyTotals>;
type Day = DailyTotals['days'][number];
type Till = OutputOf<typeof ledgerApi.listTills>['tills'][number];

function total(kind: string): Sql {
  return sql`coalesce(sum(amount) FILTER (WHERE kind = ${kind}), 0)::float8`;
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
