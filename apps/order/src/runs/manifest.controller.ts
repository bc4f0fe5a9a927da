import { Controller } from '@nestjs/common';
import { manifestApi as api, type InputOf, type ManifestEntry, type TicketSeat } from '#contracts';
import { Database, Route, spreadsheetCsv, sql } from '#platform';

const HEADER = [
  ...['carriage', 'seat', 'class', 'passenger', 'category', 'document type', 'document'],
  ...['from', 'to', 'departs', 'arrives', 'status', 'ticket', 'order'],
];

@Controller()
export class ManifestController {
  constructor(private readonly database: Database) {}

  @Route(api.getManifest)
  async list({ params }: InputOf<typeof api.getManifest>): Promise<{ tickets: ManifestEntry[] }> {
    return { tickets: await this.ticketsOn(params.runId) };
  }

  @Route(api.exportManifest)
  async export({ params }: InputOf<typeof api.exportManifest>): Promise<string> {
    return spreadsheetCsv(HEADER, (await this.ticketsOn(params.runId)).map(lineOf));
  }

  private async ticketsOn(runId: string): Promise<ManifestEntry[]> {
    const found = await this.database.query<{
      orderId: string;
      ticket: Omit<ManifestEntry, 'orderId'>;
    }>(sql`
      SELECT order_id AS "orderId", ticket
      FROM (
        SELECT order_id, array_agg(id::text) AS ticket_ids FROM "order".issued_tickets
        WHERE run_id = ${runId} GROUP BY order_id
      ) issued JOIN "order".orders ON orders.id = order_id,
        json_array_elements(state #> '{order,tickets}') AS ticket
      WHERE ticket ->> 'id' = ANY (ticket_ids)
      ORDER BY ticket #>> '{seats,0,carriage}', ticket #>> '{seats,0,seat}',
        (ticket ->> 'departsAt')::timestamptz, ticket ->> 'id'`);
    return found.map(({ orderId, ticket }) => ({ ...ticket, orderId }));
  }
}

function lineOf(ticket: ManifestEntry): string[] {
  const { seats, seatClass, passenger, from, to, departsAt, arrivesAt, status } = ticket;
  const { realName, category, document } = passenger;
  return [
    ...[seats.map(({ carriage }) => carriage).join(' / '), seats.map(seatName).join(' / ')],
    ...[seatClass, realName, category, document.type, document.number],
    ...[from.name, to.name, departsAt, arrivesAt, status, ticket.id, ticket.orderId],
  ];
}

/** A passenger who changes seat on the way has several, each named with where it is taken. */
function seatName({ seat, berth, from }: TicketSeat, position: number): string {
  return [seat ?? 'standing', berth, position > 0 && `from ${from}`].filter(Boolean).join(' ');
}
