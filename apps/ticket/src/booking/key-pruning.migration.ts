import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class KeyPruning1798761600071 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Bookings up to this id have lost their keys. An index to find the rest would tax every sale.
      CREATE TABLE ticket.key_pruning (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        last_id uuid NOT NULL
      );
      INSERT INTO ticket.key_pruning (last_id) VALUES ('00000000-0000-0000-0000-000000000000');
    `);
  }
}
