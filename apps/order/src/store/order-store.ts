import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { closeDue, type Booking, type Order } from '#contracts';
import { Database, Metrics, Outbox, outgoing, rows, sql, type Outgoing, type Sql } from '#platform';
import { fingerprintOf, stateOf, type OrderState } from '../state/order-state.js';

export interface StoredOrder {
  version: number;
  /** The state as JSON, from which each decision takes its own copy. */
  json: string;
}

export interface Revision extends StoredOrder {
  state: OrderState;
}

/** Reads and writes orders a batch at a time, each batch in one statement. */
@Injectable()
export class OrderStore {
  private readonly writes: Counter;

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    metrics: Metrics,
  ) {
    this.writes = metrics.counter('order_writes_total', 'Versions of orders stored', ['status']);
  }

  /** Leaves alone any that exist. Their close is then due twice, which is harmless. */
  async create(bookings: readonly Booking[]): Promise<void> {
    if (bookings.length === 0) return;
    const closes = bookings.map(({ order }) =>
      outgoing(closeDue, { orderId: order.id }, Date.parse(order.expiresAt)),
    );
    const orders = bookings.map((booking) => ({
      id: booking.order.id,
      accountId: booking.accountId,
      state: stateOf(booking),
    }));
    const [created] = await this.database.query<{ count: number }>(sql`
      WITH closes AS (${this.outbox.stage(closes).insert}), created AS (
        INSERT INTO "order".orders (id, account_id, state)
        SELECT * FROM ${rows(orders, 'given (id uuid, "accountId" uuid, state json)')} ORDER BY id
        ON CONFLICT DO NOTHING RETURNING true)
      SELECT count(*)::int FROM created`);
    this.writes.inc({ status: 'unpaid' }, created?.count ?? 0);
  }

  async load(ids: readonly string[]): Promise<Map<string, StoredOrder>> {
    const found = await this.database.query<StoredOrder & { id: string }>(sql`
      SELECT id, version, state::text AS json FROM "order".orders WHERE id = ANY (${ids})`);
    return new Map(found.map((row) => [row.id, row]));
  }

  /** Fails with a write conflict, and stores nothing, unless each follows the stored version. */
  async save(revisions: readonly Revision[], events: readonly Outgoing[]): Promise<void> {
    if (revisions.length === 0 && events.length === 0) return;
    const staged = this.outbox.stage(events);
    const states = revisions.map(({ state }) => state);
    const orders = revisions.map(({ version, json, state: { accountId, order } }) => ({
      id: order.id,
      accountId,
      version,
      status: order.status,
      nextArrival: nextArrival(order),
      state: Buffer.from(json),
    }));
    const columns =
      'id uuid, "accountId" uuid, version int, status text, "nextArrival" timestamptz, state utf8';
    // Rows are locked in order of id, so that replicas cannot deadlock.
    await this.database.query(sql`
      WITH events AS (${staged.insert}),
        tickets AS (${indexTickets(states)}), changes AS (${indexChanges(states)})
      INSERT INTO "order".orders (id, account_id, version, status, next_arrival, state)
      SELECT id, "accountId", version, status, "nextArrival", state::json
      FROM ${rows(orders, `given (${columns})`)}
      ORDER BY 1
      ON CONFLICT (id) DO UPDATE SET version = excluded.version, status = excluded.status,
        next_arrival = excluded.next_arrival, state = excluded.state`);
    staged.send();
    for (const { order } of states) this.writes.inc({ status: order.status });
  }
}

function nextArrival({ tickets }: Order): string | null {
  const arrivals = tickets.flatMap(({ status, arrivesAt }) =>
    status === 'paid' ? Date.parse(arrivesAt) : [],
  );
  return arrivals.length > 0 ? new Date(Math.min(...arrivals)).toISOString() : null;
}

function indexTickets(states: readonly OrderState[]): Sql {
  const tickets = states.flatMap((state) =>
    state.order.tickets
      .filter(({ status }) => status === 'paid')
      .map((ticket) => ({
        id: ticket.id,
        order_id: state.order.id,
        account_id: state.accountId,
        fingerprint: fingerprintOf(state, ticket),
        run_id: ticket.runId,
        departs_at: ticket.departsAt,
      })),
  );
  return sql`
    INSERT INTO "order".issued_tickets
    SELECT * FROM ${rows(
      tickets,
      'ticket (id uuid, order_id uuid, account_id uuid, fingerprint bigint, run_id text, departs_at timestamptz)',
    )}
    ON CONFLICT DO NOTHING`;
}

function indexChanges(states: readonly OrderState[]): Sql {
  const changes = states.flatMap(({ order, changes }) =>
    changes.map(({ id }) => ({ id, order_id: order.id })),
  );
  return sql`
    INSERT INTO "order".changes SELECT * FROM ${rows(changes, 'change (id uuid, order_id uuid)')}
    ON CONFLICT DO NOTHING`;
}
