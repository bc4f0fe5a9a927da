import { Injectable } from '@nestjs/common';
import { NIL } from 'uuid';
import { AUDIT_PAGE_SIZE, type OutputOf, type sandboxApi } from '#contracts';
import { Batcher, Database, rows, sql, type Sql } from '#platform';

export interface Charge {
  paymentId: string;
  token: string;
  amount: number;
  currency: string;
  description: string;
  returnUrl: string;
  state: 'open' | 'paid' | 'closed';
}

interface ChargeRefund {
  id: string;
  paymentId: string;
  amount: number;
}

const COLUMNS = sql`
  payment_id AS "paymentId", token, amount::float8, currency, description,
  return_url AS "returnUrl", state`;
const KEYS = { token: sql`token`, paymentId: sql`payment_id` };
type Key = keyof typeof KEYS;

/** The sandbox's own books. */
@Injectable()
export class Charges {
  readonly opening = new Batcher((charges: Charge[]) => this.insert(charges));
  readonly byToken = new Batcher((tokens: string[]) => this.find('token', tokens));
  readonly byPayment = new Batcher((ids: string[]) => this.find('paymentId', ids));
  readonly paying = new Batcher((tokens: string[]) => this.end('paid', 'token', tokens));
  readonly closing = new Batcher((ids: string[]) => this.end('closed', 'paymentId', ids));
  readonly refunding = new Batcher((refunds: ChargeRefund[]) => this.insertRefunds(refunds));

  constructor(private readonly database: Database) {}

  page(after: string = NIL): Promise<OutputOf<typeof sandboxApi.listSandboxCharges>> {
    return this.database.query(sql`
      SELECT payment_id AS "paymentId", state, amount::float8, refunded::float8
      FROM pay.sandbox_charges WHERE payment_id > ${after}
      ORDER BY payment_id LIMIT ${AUDIT_PAGE_SIZE}`);
  }

  private insert(charges: Charge[]): Promise<undefined[]> {
    const given = rows(
      charges,
      `given ("paymentId" uuid, token uuid, amount bigint, currency text, description text,
        "returnUrl" text)`,
    );
    return this.database.query(sql`
      INSERT INTO pay.sandbox_charges (payment_id, token, amount, currency, description, return_url)
      SELECT * FROM ${given}`);
  }

  private find(key: Key, values: string[]): Promise<(Charge | undefined)[]> {
    return this.inOrder(
      key,
      values,
      sql`SELECT ${COLUMNS} FROM pay.sandbox_charges WHERE ${KEYS[key]} = ANY(${values}::uuid[])`,
    );
  }

  /** A charge ends once. One that has ended is answered as it is. */
  private end(state: Charge['state'], key: Key, values: string[]): Promise<(Charge | undefined)[]> {
    return this.inOrder(
      key,
      values,
      sql`
        UPDATE pay.sandbox_charges SET state = CASE state WHEN 'open' THEN ${state} ELSE state END
        WHERE payment_id IN (
          SELECT payment_id FROM pay.sandbox_charges WHERE ${KEYS[key]} = ANY(${values}::uuid[])
          ORDER BY payment_id FOR NO KEY UPDATE)
        RETURNING ${COLUMNS}`,
    );
  }

  private async inOrder(key: Key, values: string[], query: Sql): Promise<(Charge | undefined)[]> {
    const found = await this.database.query<Charge>(query);
    const byKey = new Map(found.map((charge) => [charge[key], charge]));
    return values.map((value) => byKey.get(value));
  }

  private insertRefunds(refunds: ChargeRefund[]): Promise<undefined[]> {
    return this.database.query(sql`
      WITH added AS (
        INSERT INTO pay.sandbox_refunds (id, payment_id, amount)
        SELECT * FROM ${rows(refunds, 'given (id uuid, "paymentId" uuid, amount bigint)')}
        ON CONFLICT DO NOTHING RETURNING payment_id, amount
      )
      UPDATE pay.sandbox_charges charge SET refunded = refunded + sums.amount
      FROM (SELECT payment_id, sum(amount) AS amount FROM added GROUP BY payment_id) sums
      WHERE charge.payment_id = sums.payment_id`);
  }
}
