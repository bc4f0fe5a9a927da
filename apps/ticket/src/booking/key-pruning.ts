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

  /** Goes through the bookings oldest first, and waits at the first that is not due. */
  private async prunePage(): Promise<boolean> {
    const cutOff = new Date(this.clock.now() - KEPT_AFTER_DEPARTURE_MS);
    const pruned = await this.database.query(sql`
      WITH page AS (
        SELECT id, (booking::json #>> '{order,tickets,0,departsAt}')::timestamptz AS departs_at
        FROM ticket.bookings
        WHERE id > (SELECT last_id FROM ticket.key_pruning FOR UPDATE SKIP LOCKED)
        ORDER BY id LIMIT ${PAGE_SIZE}
      ), due AS (
        SELECT id FROM (SELECT id, max(departs_at) OVER (ORDER BY id) AS latest FROM page) running
        WHERE latest < ${cutOff}
      ), moved AS (
        UPDATE ticket.key_pruning SET last_id = last.id
        FROM (SELECT id FROM due ORDER BY id DESC LIMIT 1) last
      )
      UPDATE ticket.bookings SET idempotency_key = NULL, request_digest = NULL
      WHERE id = ANY (ARRAY(SELECT id FROM due)) RETURNING true`);
    return pruned.length === PAGE_SIZE;
  }
}
