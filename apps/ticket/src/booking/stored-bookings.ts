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

  async find(id: string): Promise<Booking> {
    const record = await this.database.manager.findOneBy(BookingRecord, { id });
    if (!record) throw new Problem('not_found', 'There is no such order');
    return record.booking;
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
