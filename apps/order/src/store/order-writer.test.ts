import { DataSource } from 'typeorm';
import { orderChanged, refundRequested, type Booking } from '#contracts';
import { Clock, Database, EmbeddedDatabase, Log, Metrics, migrate, Outbox, sql } from '#platform';
import { orderService } from '../index.js';
import { cancel } from '../orders/cancel.js';
import { expire } from '../payments/delayed-close.js';
import { receivePayment } from '../payments/receive-payment.js';
import type { Decision } from '../state/draft.js';
import { booking, BUYER, paymentFor } from '../state/orders.fixture.js';
import { OrderStore } from './order-store.js';
import { OrderWriter } from './order-writer.js';

let embedded: EmbeddedDatabase;
let database: Database;
let store: OrderStore;

beforeAll(async () => {
  embedded = await EmbeddedDatabase.open(undefined, new Log('order', 'silent'));
  await migrate(orderService, embedded.connection);
  database = new Database(
    await new DataSource({ type: 'postgres', ...embedded.connection }).initialize(),
  );
  // With no relay, events stay in the outbox for the tests to read.
  store = new OrderStore(
    database,
    new Outbox('order', { offer: () => undefined } as any, new Clock()),
    new Metrics(),
  );
});
afterAll(() => embedded.close());

const replica = () => new OrderWriter(store, new Clock());

async function takeEvents({ name }: { name: string }) {
  const parcels = await database.query<{ messages: string }>(
    sql`DELETE FROM "order".outbox WHERE topic = ${name} RETURNING messages`,
  );
  return parcels.flatMap(({ messages }) => messages.split('\n').map((line) => JSON.parse(line)));
}

function rivals(booked: Booking): Record<string, Decision<unknown>> {
  const payment = paymentFor(booked);
  return {
    paid: (draft) => receivePayment(draft, payment),
    cancelled: (draft) => cancel(draft, BUYER),
    expired: (draft) => expire(draft, { orderId: booked.order.id }),
  };
}

/** Replicas that have all read before any of them writes, and then write in turn. */
function replicasInStep(count: number) {
  const waiting: (() => void)[] = [];
  const pausing = Object.assign(Object.create(store), {
    async load(ids: string[]) {
      const found = await store.load(ids);
      await new Promise<void>((resume) => {
        if (waiting.push(resume) >= count) for (const each of waiting) each();
      });
      return found;
    },
  });
  return Array.from({ length: count }, () => new OrderWriter(pausing, new Clock()));
}

async function race(outcomes: string[], writers = replicasInStep(outcomes.length)) {
  const booked = booking();
  await store.create([booked]);
  const decisions = rivals(booked);
  await Promise.allSettled(
    outcomes.map((outcome, index) =>
      writers[index % writers.length]!.submit({
        orderId: booked.order.id,
        decide: decisions[outcome]!,
      }),
    ),
  );
  return {
    announced: (await takeEvents(orderChanged)).map(({ order }) => order.status),
    returned: (await takeEvents(refundRequested)).map(({ amount }) => amount),
  };
}

describe.each([
  [['paid', 'cancelled', 'expired'], []],
  [['cancelled', 'expired', 'paid'], [10_000]],
  [['expired', 'paid', 'cancelled'], [10_000]],
])('a race to be %j', (outcomes, returned) => {
  it('has one outcome across replicas, and money is kept only for a ticket', async () => {
    expect(await race(outcomes)).toEqual({ announced: [outcomes[0]], returned });
  });

  it('has the same within one batch', async () => {
    expect(await race(outcomes, [replica()])).toEqual({ announced: [outcomes[0]], returned });
  });
});

it('control: without the version check, all three win and the money is lost', async () => {
  await database.query(sql`ALTER TABLE "order".orders DISABLE TRIGGER one_version_at_a_time`);
  try {
    const { announced, returned } = await race(['paid', 'cancelled', 'expired']);
    expect([announced.sort(), returned]).toEqual([['cancelled', 'expired', 'paid'], []]);
  } finally {
    await database.query(sql`ALTER TABLE "order".orders ENABLE TRIGGER one_version_at_a_time`);
  }
});

it('makes one transition of a payment announced twenty times at once', async () => {
  expect(await race(Array(20).fill('paid'))).toEqual({ announced: ['paid'], returned: [] });
});

it('does not reopen an order whose booking arrives again', async () => {
  const booked = booking();
  const orderId = booked.order.id;
  await store.create([booked, booked]);
  await replica().submit({ orderId, decide: rivals(booked).cancelled! });
  await store.create([booked]);
  expect(JSON.parse((await store.load([orderId])).get(orderId)!.json).order.status).toBe(
    'cancelled',
  );
  expect(await takeEvents(orderChanged)).toHaveLength(1);
});

it('drops the edits of a decision that fails, and keeps the rest of its batch', async () => {
  const booked = booking();
  const orderId = booked.order.id;
  await store.create([booked]);
  const writer = replica();
  const failing = writer.submit({
    orderId,
    decide: (draft) => {
      draft.conclude('expired');
      throw new Error('Half way');
    },
  });
  const paying = writer.submit({ orderId, decide: rivals(booked).paid! });
  await expect(failing).rejects.toThrow('Half way');
  await paying;
  expect(await takeEvents(orderChanged)).toMatchObject([{ version: 2, order: { status: 'paid' } }]);
});
