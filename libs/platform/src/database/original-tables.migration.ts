import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from './forward-migration.js';

export class OriginalTables1798761605200 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    const installation = `"${runner.dataSource.driver.schema ?? ''}".installation`;
    await runner.query(`
      -- A restored table has a new oid, which is how a service knows that it is on a copy.
      ALTER TABLE ${installation} ADD table_oid oid NOT NULL DEFAULT '${installation}'::regclass;
    `);
  }
}
