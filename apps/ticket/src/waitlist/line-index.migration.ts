import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class LineIndex1798761606010 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- By trip, so that a freed seat is offered only to those whose trip it covers.
      DROP INDEX ticket.waitlist_places_run_id_seat_class_paid_at_request_id_idx;
      CREATE INDEX lines_by_trip ON ticket.waitlist_places
        (run_id, seat_class, channel, from_code, to_code, paid_at, request_id, party_size, deadline);
    `);
  }
}
