import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

/** So that pruning reads only what it deletes. */
export class Expiries1798761605400 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX ON "user".attempts (counts_until);
      CREATE INDEX ON "user".links (expires_at);
    `);
  }
}
