import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class Accounts1798761601000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "user".accounts (
        id uuid PRIMARY KEY,
        username text NOT NULL CONSTRAINT username_taken UNIQUE,
        email text CONSTRAINT email_taken UNIQUE,
        phone text CONSTRAINT phone_taken UNIQUE,
        password_hash text,
        role text NOT NULL,
        channel text NOT NULL,
        language text NOT NULL DEFAULT 'en',
        email_verified boolean NOT NULL DEFAULT false,
        disabled boolean NOT NULL DEFAULT false,
        frozen_until timestamptz
      );
      CREATE INDEX ON "user".accounts (username) WHERE role <> 'passenger';
      CREATE INDEX ON "user".accounts (frozen_until) WHERE frozen_until IS NOT NULL;

      CREATE TABLE "user".passengers (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL REFERENCES "user".accounts ON DELETE CASCADE,
        is_owner boolean NOT NULL,
        verified boolean NOT NULL DEFAULT false,
        real_name text NOT NULL,
        category text NOT NULL,
        birth_date date,
        phone text,
        document_type text NOT NULL,
        masked_number text NOT NULL,
        sealed_number text NOT NULL,
        fingerprint bigint NOT NULL,
        CONSTRAINT passenger_exists UNIQUE (account_id, fingerprint)
      );
      CREATE UNIQUE INDEX ON "user".passengers (fingerprint) WHERE verified;

      CREATE TABLE "user".clients (
        id uuid PRIMARY KEY,
        name text NOT NULL,
        channel text NOT NULL,
        key_hash text NOT NULL UNIQUE,
        revoked boolean NOT NULL DEFAULT false
      );

      -- No foreign key: a revocation must outlive its account.
      CREATE TABLE "user".sessions (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL,
        client_id uuid,
        expires_at timestamptz NOT NULL,
        revocation bigint
      );
      CREATE INDEX ON "user".sessions (account_id);
      CREATE INDEX ON "user".sessions (expires_at);
      CREATE INDEX ON "user".sessions (revocation) WHERE revocation IS NOT NULL;

      CREATE TABLE "user".attempts (key text NOT NULL, counts_until timestamptz NOT NULL);
      CREATE INDEX ON "user".attempts (key, counts_until);

      CREATE TABLE "user".counters (name text PRIMARY KEY, value bigint NOT NULL DEFAULT 0);
      INSERT INTO "user".counters (name) VALUES ('revocations'), ('demo-documents');
    `);
  }
}
