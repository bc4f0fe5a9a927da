import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { pageWindow, isoInZone, type Paging, type WaitlistRequest } from '#contracts';
import { Clock, Database, sql } from '#platform';
import { itemAt } from '#timetable';
import { poolName, type PoolKey } from '../stock/run-stock.js';
import type { Entry } from './entry.js';
import { WaitlistRecord } from './waitlist-request.entity.js';

@Injectable()
export class StoredRequests {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async byIds(ids: string[]): Promise<Map<string, Entry>> {
    const records = await this.database.manager.findBy(WaitlistRecord, { id: In(ids) });
    return new Map(records.map(({ id, entry }) => [id, entry]));
  }

  async pageOf(accountId: string, paging: Paging): Promise<[Entry[], number]> {
    const [records, total] = await this.database.manager.findAndCount(WaitlistRecord, {
      where: { accountId },
      order: { id: 'DESC' },
      ...pageWindow(paging),
    });
    return [records.map(({ entry }) => entry), total];
  }

  async present(entry: Entry): Promise<WaitlistRequest> {
    const { id, status, prepayment, currency } = entry;
    const places = status === 'waiting' ? await this.placesInLine(id) : undefined;
    const { timeZone } = itemAt(entry.choices, 0).from;
    return {
      id,
      status,
      createdAt: isoInZone(entry.createdAt, timeZone),
      expiresAt: isoInZone(entry.payBy, timeZone),
      deadline: isoInZone(entry.deadline, timeZone),
      prepayment,
      currency,
      passengers: entry.travellers.map(({ id, realName, category, document }) => ({
        id,
        realName,
        category,
        document,
      })),
      choices: entry.choices.map(({ deadline, fares, ...choice }) => ({
        ...choice,
        place: places?.get(poolName(choice)) ?? null,
      })),
      orderId: status === 'served' ? id : null,
    };
  }

  private async placesInLine(requestId: string): Promise<Map<string, number>> {
    const now = this.clock.now();
    const places = await this.database.query<PoolKey & { place: number }>(sql`
      SELECT run_id AS "runId", seat_class AS "seatClass", (
        SELECT count(*)::int FROM ticket.waitlist_places ahead
        WHERE (ahead.run_id, ahead.seat_class) = (own.run_id, own.seat_class)
          AND (ahead.paid_at, ahead.request_id) <= (own.paid_at, own.request_id)
          AND ahead.deadline > ${now}) AS place
      FROM ticket.waitlist_places own WHERE request_id = ${requestId} AND deadline > ${now}`);
    return new Map(places.map((each) => [poolName(each), each.place]));
  }
}
