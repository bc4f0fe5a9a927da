import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { HOUR, MINUTE, MOVEMENTS_IN_A_PART } from '#contracts';
import { Clock, Database, sql, type Sql } from '#platform';
import type { Movement } from './ledger-csv.js';
import { endOf, startOfDay, within, type Period } from './period.js';

/** A movement is timed before it commits, so for a while it can still appear among earlier ones. */
const SETTLED_AFTER_MS = 10 * MINUTE;
/** Replicas take turns at an export, so the last part that this one served may be some way back. */
const PARTS_LOOKED_BACK = 100;

/** A movement's place in the ledger's order. */
interface Place {
  time: string;
  number: string;
}

export function partsFor(movements: number): number {
  return Math.ceil(movements / MOVEMENTS_IN_A_PART);
}

function onwardFrom({ time, number }: Place, period: Period): Sql {
  return sql`(at, number) >= (${time}::timestamptz, ${number}::bigint) AND at < ${endOf(period)}`;
}

/** Cuts a period's movements into the parts of an export. */
@Injectable()
export class LedgerParts {
  /** Where parts start, so that an export counts on from its last part and not from its first. */
  private readonly starts = new LRUCache<string, Place>({ max: 1000, ttl: HOUR });

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async count(period: Period): Promise<number> {
    const [found] = await this.database.query<{ count: number }>(
      sql`SELECT count(*)::float8 FROM pay.ledger WHERE ${within(period)}`,
    );
    return partsFor(found?.count ?? 0);
  }

  async movements(period: Period, part: number): Promise<Movement[]> {
    const start = await this.startOf(period, part);
    if (!start) return [];
    return this.database.query(sql`
      SELECT number::text, at, kind, debit, credit, part.amount::float8, part.currency,
        order_id AS "orderId", payment_id AS "paymentId", refund_id AS "refundId", description
      FROM (
        SELECT * FROM pay.ledger WHERE ${onwardFrom(start, period)}
        ORDER BY at, number LIMIT ${MOVEMENTS_IN_A_PART}
      ) part, LATERAL (
        SELECT order_id, description FROM pay.payments WHERE id = payment_id OFFSET 0) payment
      ORDER BY at, part.number`);
  }

  private async startOf(period: Period, part: number): Promise<Place | undefined> {
    const opening = { time: startOfDay(period, 0).toISOString(), number: '0' };
    const keyOf = (each: number): string => `${opening.time} ${each}`;
    const earliest = Math.max(1, part - PARTS_LOOKED_BACK);
    let known = part;
    while (known > earliest && !this.starts.has(keyOf(known))) known -= 1;
    const remembered = this.starts.get(keyOf(known));
    const skipped = (part - (remembered ? known : 1)) * MOVEMENTS_IN_A_PART;

    const [start] = await this.database.query<Place>(sql`
      SELECT to_json(at) AS time, number::text FROM (
        SELECT at, number FROM pay.ledger WHERE ${onwardFrom(remembered ?? opening, period)}
        ORDER BY at, number OFFSET ${skipped} LIMIT 1) first`);
    if (start && Date.parse(start.time) < this.clock.now() - SETTLED_AFTER_MS) {
      this.starts.set(keyOf(part), start);
    }
    return start;
  }
}
