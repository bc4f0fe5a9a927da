import type { QueryRunner } from 'typeorm';
import { ForwardMigration } from '#platform';

export class PayTables1798761600001 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE pay.payments (
        id uuid PRIMARY KEY,
        purpose text NOT NULL,
        subject_id uuid NOT NULL,
        order_id uuid NOT NULL,
        account_id uuid NOT NULL,
        payer_id uuid NOT NULL,
        amount bigint NOT NULL CHECK (amount >= 0),
        returned bigint NOT NULL DEFAULT 0,
        currency text NOT NULL,
        description text NOT NULL,
        provider text NOT NULL,
        reference text,
        checkout_url text,
        status text NOT NULL DEFAULT 'pending',
        created_at timestamptz NOT NULL,
        expires_at timestamptz NOT NULL,
        paid_at timestamptz,
        next_check_at timestamptz NOT NULL,
        CONSTRAINT refunds_within_payment
          CHECK (returned <= CASE status WHEN 'received' THEN amount ELSE 0 END)
      );
      CREATE INDEX ON pay.payments (order_id);
      CREATE INDEX ON pay.payments (subject_id);
      CREATE INDEX ON pay.payments (provider, next_check_at) WHERE status = 'pending';

      CREATE TABLE pay.refunds (
        id uuid PRIMARY KEY,
        payment_id uuid NOT NULL CONSTRAINT refund_of_known_payment REFERENCES pay.payments,
        amount bigint NOT NULL CHECK (amount >= 0),
        fee bigint NOT NULL CHECK (fee + amount >= 0),
        reason text NOT NULL,
        provider text NOT NULL,
        clerk_id uuid,
        created_at timestamptz NOT NULL,
        paid_at timestamptz,
        attempts integer NOT NULL DEFAULT 0,
        last_error text,
        next_attempt_at timestamptz
      );
      CREATE INDEX ON pay.refunds (payment_id);
      CREATE INDEX ON pay.refunds (provider, next_attempt_at) WHERE paid_at IS NULL;

      -- A row is both entries of a movement, so a pair that does not balance can't be stored.
      CREATE TABLE pay.ledger (
        at timestamptz NOT NULL,
        number bigint GENERATED ALWAYS AS IDENTITY,
        kind text NOT NULL,
        debit text NOT NULL,
        credit text NOT NULL CHECK (credit <> debit),
        amount bigint NOT NULL CHECK (amount >= 0),
        currency text NOT NULL,
        payment_id uuid NOT NULL,
        refund_id uuid,
        clerk_id uuid,
        PRIMARY KEY (at, number)
      );
      CREATE UNIQUE INDEX one_sale_for_a_payment ON pay.ledger (payment_id) WHERE kind = 'sale';
      CREATE INDEX ON pay.ledger (at) WHERE clerk_id IS NOT NULL;

      -- The sandbox's own books. As with a real provider's, nothing joins them to the tables above.
      CREATE TABLE pay.sandbox_charges (
        payment_id uuid PRIMARY KEY,
        token uuid NOT NULL UNIQUE,
        amount bigint NOT NULL,
        currency text NOT NULL,
        description text NOT NULL,
        return_url text NOT NULL,
        state text NOT NULL DEFAULT 'open',
        refunded bigint NOT NULL DEFAULT 0,
        CHECK (refunded <= CASE state WHEN 'paid' THEN amount ELSE 0 END)
      ) WITH (fillfactor = 80);

      CREATE TABLE pay.sandbox_refunds (
        id uuid PRIMARY KEY,
        payment_id uuid NOT NULL REFERENCES pay.sandbox_charges,
        amount bigint NOT NULL
      );
    `);
  }
}
