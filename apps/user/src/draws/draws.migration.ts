import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class Draws1798761602000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "user".draws (
        id uuid PRIMARY KEY,
        name text NOT NULL,
        size int NOT NULL,
        numbers int[] NOT NULL,
        entrants int NOT NULL DEFAULT 0,
        closed boolean NOT NULL DEFAULT false
      );

      -- An entry outlives its account, so that the count of each number stays right.
      CREATE TABLE "user".draw_entries (
        draw_id uuid REFERENCES "user".draws,
        account_id uuid,
        number int NOT NULL,
        CONSTRAINT one_entry_each PRIMARY KEY (draw_id, account_id)
      );
      CREATE INDEX ON "user".draw_entries (draw_id, number);
    `);
  }
}
