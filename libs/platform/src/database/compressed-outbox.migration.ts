import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from './forward-migration.js';

/** A batch's events repeat each other, and LZ4 shrinks them for less than writing them out costs. */
export class CompressedOutbox1798761605300 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    const schema = `"${runner.dataSource.driver.schema ?? ''}"`;
    await runner.query(`
      DO $$ BEGIN
        ALTER TABLE ${schema}.outbox
          ALTER messages SET COMPRESSION lz4, ALTER messages SET STORAGE EXTENDED;
      EXCEPTION WHEN feature_not_supported THEN
        -- This server was built without LZ4, and its own method is too slow to be worth it.
      END $$`);
  }
}
