import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from './forward-migration.js';

export class PlatformTables1798761600000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    const schema = `"${runner.dataSource.driver.schema ?? ''}"`;
    await runner.query(`
      CREATE TABLE ${schema}.installation (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        demo boolean NOT NULL
      );

      -- A row is a parcel: the events of one write that share a topic and a time, one to a line.
      CREATE TABLE ${schema}.outbox (
        id uuid PRIMARY KEY,
        topic text NOT NULL,
        due_at timestamptz NOT NULL,
        messages text NOT NULL
      );
      CREATE INDEX ON ${schema}.outbox (due_at);
      -- Most parcels live for milliseconds: compressing them would cost more than it saves.
      ALTER TABLE ${schema}.outbox ALTER messages SET STORAGE EXTERNAL;

      CREATE TABLE ${schema}.dead_letters (
        id uuid PRIMARY KEY,
        topic text NOT NULL,
        message bytea NOT NULL,
        reason text NOT NULL,
        failed_at timestamptz NOT NULL
      );
    `);
  }
}
