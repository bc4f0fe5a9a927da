import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class OrderTables1798761600001 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- An order is too small to be worth compressing, which the default target would do.
      CREATE TABLE "order".orders (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL,
        version int NOT NULL DEFAULT 1,
        status text NOT NULL DEFAULT 'unpaid',
        completes_at timestamptz,
        state json NOT NULL
      ) WITH (toast_tuple_target = 8160);
      CREATE INDEX ON "order".orders (account_id);
      CREATE INDEX ON "order".orders (completes_at) WHERE completes_at IS NOT NULL;

      -- A decision made on an old version fails its whole statement, outbox events included.
      CREATE FUNCTION "order".refuse_stale_write() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE serialization_failure USING MESSAGE = 'The order has changed'; END $$;
      CREATE TRIGGER one_version_at_a_time BEFORE UPDATE ON "order".orders FOR EACH ROW
        WHEN (NEW.version <> OLD.version + 1) EXECUTE FUNCTION "order".refuse_stale_write();

      -- Ways to find an order. They are written at payment, which keeps them off the booking path.
      CREATE TABLE "order".issued_tickets (
        id uuid PRIMARY KEY,
        order_id uuid NOT NULL,
        account_id uuid NOT NULL,
        fingerprint bigint NOT NULL,
        run_id text NOT NULL,
        departs_at timestamptz NOT NULL
      );
      CREATE INDEX ON "order".issued_tickets (fingerprint);
    `);
  }
}
