import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class Actions1798761604000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- No foreign key: a record must outlive its account.
      CREATE TABLE "user".staff_actions (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL,
        action json NOT NULL
      );
      CREATE INDEX ON "user".staff_actions (account_id, id);
    `);
  }
}
