import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class RenamedRuns1798761606020 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE ticket.catalog ADD renamed_runs json NOT NULL DEFAULT '{}'`);
  }
}
