import { Injectable } from '@nestjs/common';
import {
  AUDIT_PAGE_SIZE,
  groupBy,
  type bookingApi,
  type OrderRange,
  type OutputOf,
} from '#contracts';
import { Pool } from '#inventory';
import { Database, sql } from '#platform';
import { Facts } from '../stock/facts.js';
import { holdsOnRun } from '../stock/holds.js';
import type { RunStock } from '../stock/run-stock.js';
import { askForStock, stockFound } from '../stock/stock-reading.js';
import type { Hold } from '../writer/draft.js';

const RUNS_PER_READ = 20;

// None of these trusts a constraint: an audit must also find what a dropped one let in.
const BREACHES = sql`
  SELECT format('Ticket %s overlaps another trip of its passenger', one.ticket_id) AS breach
  FROM ticket.claims one JOIN ticket.claims other USING (fingerprint)
  WHERE one.travel && other.travel AND one.original_ticket_id < other.original_ticket_id
  UNION ALL
  SELECT format('Account %s has several unpaid orders', account_id)
  FROM ticket.bookings WHERE unpaid AND sole GROUP BY account_id HAVING count(*) > 1
  UNION ALL
  SELECT format('Ticket %s has a seat or a claim, but not both', ticket_id)
  FROM (SELECT DISTINCT ticket_id, owner_id FROM ticket.holds WHERE ticket_id IS NOT NULL) held
    FULL JOIN ticket.claims USING (ticket_id)
  WHERE owner_id IS DISTINCT FROM order_id
  UNION ALL
  SELECT format('Ticket %s has a seat but no booking', ticket_id)
  FROM ticket.claims WHERE NOT EXISTS (SELECT FROM ticket.bookings WHERE id = order_id)
  UNION ALL
  SELECT format('Waitlist request %s is in line but not waiting', request_id)
  FROM ticket.waitlist_places LEFT JOIN ticket.waitlist_requests ON id = request_id
  WHERE entry ->> 'status' IS DISTINCT FROM 'waiting'
  LIMIT 1000`;

@Injectable()
export class TicketAudit {
  constructor(private readonly database: Database) {}

  async breaches(): Promise<string[]> {
    const found = await this.database.query<{ breach: string }>(BREACHES);
    const breaches = found.map(({ breach }) => breach);
    const runs = await this.database.query<{ id: string }>(sql`SELECT id FROM ticket.runs`);
    while (runs.length > 0)
      breaches.push(...(await this.seatBreaches(runs.splice(0, RUNS_PER_READ))));
    return breaches;
  }

  orders({ first, last }: OrderRange): Promise<OutputOf<typeof bookingApi.auditOrders>> {
    return this.database.query(sql`
      (
        SELECT id AS "orderId", CASE WHEN unpaid THEN 'unpaid' ELSE 'settled' END AS state,
          ARRAY(SELECT ticket_id FROM ticket.claims WHERE order_id = id) AS "seatedTicketIds",
          0::float8 AS prepaid
        FROM ticket.bookings WHERE id BETWEEN ${first} AND ${last}
        ORDER BY id LIMIT ${AUDIT_PAGE_SIZE}
      ) UNION ALL (
        SELECT id, 'waitlisted', '{}', (entry ->> 'prepayment')::float8
        FROM ticket.waitlist_requests
        WHERE id BETWEEN ${first} AND ${last} AND due_at IS NOT NULL AND entry ->> 'status' = 'waiting'
        ORDER BY id LIMIT ${AUDIT_PAGE_SIZE}
      ) ORDER BY 1 LIMIT ${AUDIT_PAGE_SIZE}`);
  }

  /** Reads bitmaps from the database, never from this replica's copy. */
  private async seatBreaches(runs: { id: string }[]): Promise<string[]> {
    const facts = new Facts(this.database);
    for (const run of runs) {
      askForStock(facts, run.id, undefined);
      facts.ask(holdsOnRun, run);
    }
    await facts.read();
    return runs.flatMap(({ id }) => {
      const stock = stockFound(facts, id, undefined);
      const holds = groupBy(facts.found(holdsOnRun, id), ({ seatClass }) => seatClass);
      return (
        stock?.poolKeys.flatMap(({ seatClass }) =>
          poolBreaches(stock, seatClass, holds.get(seatClass) ?? []),
        ) ?? []
      );
    });
  }
}

/** Replays the holds on an empty pool, which must come out as the stored bitmap. */
function poolBreaches(stock: RunStock, seatClass: string, holds: Hold[]): string[] {
  const stored = stock.pool(seatClass).seats;
  const replayed = Pool.empty(stored.layout, stored.legCount);
  const pool = `${stock.run.id}, class ${seatClass}`;
  const breaches: string[] = [];
  for (const hold of holds) {
    if (replayed.isFree(hold.seat, hold)) replayed.take(hold.seat, hold);
    else
      breaches.push(`${pool}: seat ${hold.seat} is sold twice on legs ${hold.from} to ${hold.to}`);
  }
  if (Buffer.compare(replayed.toBytes(), stored.toBytes()) !== 0) {
    breaches.push(`${pool}: the bitmap differs from the holds`);
  }
  return breaches;
}
