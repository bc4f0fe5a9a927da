import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class TicketTables1798761600001 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE ticket.catalog (
        only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
        version int NOT NULL,
        operator_file text,
        -- These two are JSON, kept as text so that they compare exactly.
        operator text,
        timetable text,
        feed_report json
      );
      INSERT INTO ticket.catalog (version) VALUES (0);

      -- The fence: a writer that decided on an old version fails, whatever lock it thinks it holds.
      CREATE FUNCTION ticket.require_next_version() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        IF NEW.version <> OLD.version + 1 THEN
          RAISE serialization_failure USING MESSAGE = 'stale version of ' || TG_TABLE_NAME;
        END IF;
        RETURN NEW;
      END $$;

      -- A run is stored from its first sale, which pins its stops and its carriages.
      CREATE TABLE ticket.runs (
        id text PRIMARY KEY,
        version int NOT NULL,
        status text NOT NULL,
        ends_at timestamptz NOT NULL,
        run json NOT NULL,
        formation json NOT NULL
      );
      CREATE INDEX ON ticket.runs (ends_at);
      CREATE INDEX ON ticket.runs ((run ->> 'serviceDate'));
      CREATE TRIGGER fence BEFORE UPDATE ON ticket.runs
        FOR EACH ROW EXECUTE FUNCTION ticket.require_next_version();

      CREATE TABLE ticket.pools (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        run_id text NOT NULL,
        seat_class text NOT NULL,
        version int NOT NULL,
        bitmap bytea NOT NULL,
        written_at bigint NOT NULL,
        catalog_version int NOT NULL,
        written_in xid8 NOT NULL DEFAULT pg_current_xact_id(),
        UNIQUE (run_id, seat_class)
      ) WITH (toast_tuple_target = 8160);
      ALTER TABLE ticket.pools ALTER bitmap SET STORAGE MAIN;
      CREATE INDEX ON ticket.pools (written_in);
      CREATE TRIGGER fence BEFORE UPDATE ON ticket.pools
        FOR EACH ROW EXECUTE FUNCTION ticket.require_next_version();

      -- The lock makes an import wait, so whoever reads a catalog can see all that older ones pinned.
      CREATE FUNCTION ticket.require_current_catalog() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        PERFORM FROM ticket.catalog WHERE version = NEW.catalog_version FOR SHARE;
        IF NOT FOUND THEN
          RAISE serialization_failure USING MESSAGE = 'stale catalog', CONSTRAINT = 'current_catalog';
        END IF;
        RETURN NULL;
      END $$;
      CREATE TRIGGER catalog_fence_on_first_write AFTER INSERT ON ticket.pools
        FOR EACH ROW EXECUTE FUNCTION ticket.require_current_catalog();
      CREATE TRIGGER catalog_fence_on_going_back AFTER UPDATE ON ticket.pools
        FOR EACH ROW WHEN (NEW.catalog_version < OLD.catalog_version)
        EXECUTE FUNCTION ticket.require_current_catalog();

      -- The owner is an order, or an operator's block, which has no ticket.
      CREATE TABLE ticket.holds (
        pool_id bigint NOT NULL,
        seat int NOT NULL,
        legs int4range NOT NULL,
        owner_id uuid NOT NULL,
        ticket_id uuid,
        -- Checked at the end of the statement, which may free a seat and sell it again.
        CONSTRAINT one_sale_of_a_seat
          EXCLUDE USING gist (pool_id WITH =, seat WITH =, legs WITH &&) DEFERRABLE
      );
      CREATE INDEX ON ticket.holds (owner_id);

      -- One for each ticket that has a seat. Travel is as sold, in epoch milliseconds.
      CREATE TABLE ticket.claims (
        order_id uuid NOT NULL,
        ticket_id uuid NOT NULL,
        original_ticket_id uuid NOT NULL,
        fingerprint bigint NOT NULL,
        travel int8range NOT NULL,
        PRIMARY KEY (order_id, ticket_id),
        CONSTRAINT one_trip_at_a_time
          EXCLUDE USING gist (fingerprint WITH =, travel WITH &&, original_ticket_id WITH <>)
      );

      CREATE TABLE ticket.bookings (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL,
        idempotency_key text COLLATE "C",
        request_digest text,
        -- Until the order service says otherwise, also of a prepaid order.
        unpaid boolean NOT NULL DEFAULT true,
        -- True, or null for a buyer who may have several unpaid orders: nulls never clash.
        sole boolean,
        abandoned_at timestamptz,
        -- JSON, as text: it is written for every order and seldom read, so it isn't worth parsing.
        booking text NOT NULL,
        UNIQUE (account_id, idempotency_key)
      ) WITH (toast_tuple_target = 8160);
      CREATE UNIQUE INDEX one_unpaid_order ON ticket.bookings (account_id, sole) WHERE unpaid;
      CREATE INDEX ON ticket.bookings (account_id, abandoned_at) WHERE abandoned_at IS NOT NULL;

      CREATE TABLE ticket.replacements (change_id uuid PRIMARY KEY, replacement json NOT NULL);

      CREATE TABLE ticket.waitlist_requests (
        id uuid PRIMARY KEY,
        account_id uuid NOT NULL,
        idempotency_key text COLLATE "C" NOT NULL,
        version int NOT NULL,
        -- An open request has a due time and one of its account's numbered slots.
        due_at timestamptz,
        slot int,
        entry json NOT NULL,
        UNIQUE (account_id, idempotency_key),
        UNIQUE (account_id, slot) DEFERRABLE
      );
      CREATE INDEX ON ticket.waitlist_requests (due_at) WHERE due_at IS NOT NULL;
      CREATE TRIGGER fence BEFORE UPDATE ON ticket.waitlist_requests
        FOR EACH ROW EXECUTE FUNCTION ticket.require_next_version();

      -- One for each choice of a request that is paid for and waiting.
      CREATE TABLE ticket.waitlist_places (
        request_id uuid NOT NULL,
        run_id text NOT NULL,
        seat_class text NOT NULL,
        paid_at bigint NOT NULL,
        deadline bigint NOT NULL,
        from_code text NOT NULL,
        to_code text NOT NULL,
        party_size int NOT NULL,
        channel text NOT NULL
      );
      CREATE INDEX ON ticket.waitlist_places (request_id);
      CREATE INDEX ON ticket.waitlist_places (run_id, seat_class, paid_at, request_id);
    `);
  }
}
