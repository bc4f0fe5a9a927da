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
        next_arrival timestamptz,
        state json NOT NULL
      ) WITH (toast_tuple_target = 8160);
      CREATE INDEX ON "order".orders (account_id);
      CREATE INDEX ON "order".orders (next_arrival) WHERE next_arrival IS NOT NULL;

      -- A decision made on an old version fails its whole statement, outbox events included.
      CREATE FUNCTION "order".refuse_stale_write() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE serialization_failure USING MESSAGE = 'The order has changed'; END $$;
      CREATE TRIGGER one_version_at_a_time BEFORE UPDATE ON "order".orders FOR EACH ROW
        WHEN (NEW.version <> OLD.version + 1) EXECUTE FUNCTION "order".refuse_stale_write();

      -- Ways to find an order. None is written before payment, so they cost a booking nothing.
      CREATE TABLE "order".issued_tickets (
        id uuid PRIMARY KEY,
        order_id uuid NOT NULL,
        account_id uuid NOT NULL,
        fingerprint bigint NOT NULL,
        run_id text NOT NULL,
        departs_at timestamptz NOT NULL
      );
      CREATE INDEX ON "order".issued_tickets (fingerprint);
      CREATE INDEX ON "order".issued_tickets (run_id);

      CREATE TABLE "order".changes (id uuid PRIMARY KEY, order_id uuid NOT NULL);
    `);
  }
}
