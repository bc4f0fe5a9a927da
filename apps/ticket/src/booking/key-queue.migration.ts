import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class KeyQueue1798761606021 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Bookings up to key_pruning's last id that still have their keys.
      CREATE TABLE ticket.keys_to_prune (
        departs_at timestamptz,
        booking_id uuid,
        PRIMARY KEY (departs_at, booking_id)
      );
    `);
  }
}
