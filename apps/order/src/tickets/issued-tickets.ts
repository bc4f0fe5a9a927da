import { Injectable } from '@nestjs/common';
import { Problem, type Paging, type TicketPage } from '#contracts';
import { Database, noSql, sql } from '#platform';

interface TicketFilter {
  fingerprint: string;
  boughtBy?: string;
  runId?: string;
}

export function noSuchTicket(): Problem {
  return new Problem('not_found', 'There is no such ticket');
}

/** Finds tickets that are paid for, or once were. */
@Injectable()
export class IssuedTickets {
  constructor(private readonly database: Database) {}

  async orderIdOf(ticketId: string): Promise<string | undefined> {
    const [found] = await this.database.query<{ order_id: string }>(
      sql`SELECT order_id FROM "order".issued_tickets WHERE id = ${ticketId}`,
    );
    return found?.order_id;
  }

  async page(
    { fingerprint, boughtBy, runId }: TicketFilter,
    { page, pageSize }: Paging,
  ): Promise<TicketPage> {
    const [found] = await this.database.query<
      Pick<TicketPage, 'total'> & { tickets: TicketPage['tickets'] | null }
    >(sql`
      WITH matching AS (
        SELECT id, order_id, departs_at FROM "order".issued_tickets
        WHERE fingerprint = ${fingerprint}
          ${boughtBy ? sql`AND account_id = ${boughtBy}` : noSql}
          ${runId ? sql`AND run_id = ${runId}` : noSql}),
      shown AS (
        SELECT * FROM matching ORDER BY departs_at DESC, id DESC
        LIMIT ${pageSize} OFFSET ${(page - 1) * pageSize})
      SELECT (SELECT count(*)::int FROM matching) AS total,
        jsonb_agg(ticket::jsonb || jsonb_build_object('orderId', order_id)
          ORDER BY departs_at DESC, shown.id DESC) AS tickets
      FROM shown JOIN "order".orders ON orders.id = order_id,
        json_array_elements(state #> '{order,tickets}') AS ticket
      WHERE ticket ->> 'id' = shown.id::text`);
    return { tickets: found?.tickets ?? [], page, pageSize, total: found?.total ?? 0 };
  }
}
