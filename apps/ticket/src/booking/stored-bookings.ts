import { Injectable } from '@nestjs/common';
import { Problem, type Booking } from '#contracts';
import { Clock, Database, sql } from '#platform';
import { BookingRecord } from './booking.entity.js';

/** An agent may have any number; the oldest have long since reached the order service. */
const MAX_UNPAID_LISTED = 500;

@Injectable()
export class StoredBookings {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async byIds(ids: readonly string[]): Promise<Booking[]> {
    const found = await this.database.query<{ booking: string }>(
      sql`SELECT booking FROM ticket.bookings WHERE id = ANY (${ids})`,
    );
    return found.map(({ booking }) => JSON.parse(booking) as Booking);
  }

  async find(id: string): Promise<Booking> {
    const [booking] = await this.byIds([id]);
    if (!booking) throw new Problem('not_found', 'There is no such order');
    return booking;
  }

  async unpaidOf(accountId: string): Promise<Booking[]> {
    const records = await this.database.manager.find(BookingRecord, {
      where: { accountId, unpaid: true },
      order: { id: 'DESC' },
      take: MAX_UNPAID_LISTED,
    });
    return records.map(({ booking }) => booking);
  }

  async countLiveTickets(accountId: string): Promise<number> {
    const [live] = await this.database.query<{ count: number }>(sql`
      SELECT ((
        SELECT count(*) FROM ticket.bookings JOIN ticket.claims ON order_id = bookings.id
        WHERE account_id = ${accountId} AND upper(travel) > ${this.clock.now()}
      ) + (
        SELECT count(slot) FROM ticket.waitlist_requests WHERE account_id = ${accountId}
      ))::int AS count`);
    return live?.count ?? 0;
  }
}
