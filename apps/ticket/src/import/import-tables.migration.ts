import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class ImportTables1798761600011 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE ticket.imports (
        id uuid PRIMARY KEY,
        started_at timestamptz NOT NULL,
        progress json,
        timetable text,
        feed_report json,
        operator_file text
      );
    `);
  }
}
