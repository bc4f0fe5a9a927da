import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class Notices1798761603000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "user".notices (
        account_id uuid REFERENCES "user".accounts ON DELETE CASCADE,
        id uuid,
        created_at timestamptz NOT NULL,
        facts json NOT NULL,
        PRIMARY KEY (account_id, id)
      );

      CREATE TABLE "user".emails (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        account_id uuid NOT NULL REFERENCES "user".accounts ON DELETE CASCADE,
        recipient text NOT NULL,
        content json NOT NULL,
        due_at timestamptz NOT NULL,
        attempts int NOT NULL DEFAULT 0
      );
      CREATE INDEX ON "user".emails (due_at);
      CREATE INDEX ON "user".emails (account_id);

      CREATE TABLE "user".links (
        token_hash text PRIMARY KEY,
        account_id uuid NOT NULL REFERENCES "user".accounts ON DELETE CASCADE,
        purpose text NOT NULL,
        account_state text NOT NULL,
        expires_at timestamptz NOT NULL
      );
      CREATE INDEX ON "user".links (account_id);
    `);
  }
}
