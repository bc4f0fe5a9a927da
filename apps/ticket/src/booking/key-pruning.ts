import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { DAY } from '#contracts';
import { Background, Clock, Database, sql } from '#platform';

const KEPT_AFTER_DEPARTURE_MS = 30 * DAY;
const PAGE_SIZE = 500;

/** Forgets a booking's key only after its train has left, when a retry can buy nothing. */
@Injectable()
export class KeyPruning implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly background: Background,
  ) {}

  onApplicationBootstrap(): void {
    this.background.prune('old idempotency keys', () => this.prunePage());
  }

  /** Answers whether there may be more to do. */
  async prunePage(): Promise<boolean> {
    const cutOff = new Date(this.clock.now() - KEPT_AFTER_DEPARTURE_MS);
    const counts = [await this.queueOldBookings(cutOff), await this.forgetDueKeys(cutOff)];
    return counts.includes(PAGE_SIZE);
  }

  /** Reads each booking once, oldest first. One made since the cut-off cannot be due. */
  private async queueOldBookings(cutOff: Date): Promise<number> {
    const queued = await this.database.query(sql`
      WITH page AS MATERIALIZED (
        SELECT id, booking::json -> 'order' AS made FROM ticket.bookings
        WHERE id > (SELECT last_id FROM ticket.key_pruning FOR UPDATE SKIP LOCKED)
        ORDER BY id LIMIT ${PAGE_SIZE}
      ), passed AS (
        SELECT id, made FROM (
          SELECT id, made, max((made ->> 'createdAt')::timestamptz) OVER (ORDER BY id) AS latest
          FROM page) running
        WHERE latest < ${cutOff}
      ), moved AS (
        UPDATE ticket.key_pruning SET last_id = last.id
        FROM (SELECT id FROM passed ORDER BY id DESC LIMIT 1) last
      )
      INSERT INTO ticket.keys_to_prune (departs_at, booking_id)
      SELECT (made #>> '{tickets,0,departsAt}')::timestamptz, id FROM passed RETURNING true`);
    return queued.length;
  }

  private async forgetDueKeys(cutOff: Date): Promise<number> {
    const pruned = await this.database.query(sql`
      WITH due AS (
        DELETE FROM ticket.keys_to_prune WHERE ctid = ANY (ARRAY(
          SELECT ctid FROM ticket.keys_to_prune WHERE departs_at < ${cutOff}
          ORDER BY departs_at LIMIT ${PAGE_SIZE} FOR UPDATE SKIP LOCKED))
        RETURNING booking_id
      )
      UPDATE ticket.bookings SET idempotency_key = NULL, request_digest = NULL
      WHERE id = ANY (ARRAY(SELECT booking_id FROM due)) RETURNING true`);
    return pruned.length;
  }
}
