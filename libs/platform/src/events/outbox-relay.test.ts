import { DataSource } from 'typeorm';
import sql from 'sql-template-tag';
import { SECOND } from '#contracts';
import { migrate } from '../database/data-source.js';
import { Database } from '../database/database.js';
import { EmbeddedDatabase } from '../database/embedded-database.js';
import { Log } from '../log.js';
import type { Position } from './bus.js';
import { KafkaProgress } from './kafka-progress.js';
import { OutboxRelay } from './outbox-relay.js';
import { Outbox } from './outbox.js';

let embedded: EmbeddedDatabase;
let database: Database;

beforeAll(async () => {
  embedded = await EmbeddedDatabase.open(undefined, new Log('test', 'silent'));
  await migrate({ name: 'ticket', entities: [], migrations: [] }, embedded.connection);
  database = new Database(
    await new DataSource({ type: 'postgres', ...embedded.connection }).initialize(),
  );
});
afterAll(() => embedded.close());

/** One partition, with one consumer that reads only when told to. */
class Partition {
  records: string[] = [];
  low = 0;
  committed = 0;
  isAway = false;
  readonly handled: string[] = [];

  consume() {
    this.handled.push(...this.records.slice(Math.max(this.low, this.committed)));
    this.committed = this.records.length;
  }

  wipe() {
    Object.assign(this, { records: [], low: 0, committed: 0 });
  }

  readonly admin = {
    connect: async () => {
      if (this.isAway) throw new Error('Connection error');
    },
    fetchOffsets: async () => [
      { topic: 'notes', partitions: [{ partition: 0, offset: String(this.committed) }] },
    ],
    fetchTopicOffsets: async () => [
      { partition: 0, low: String(this.low), high: String(this.records.length) },
    ],
  };

  async publish(topic: string, messages: Buffer[]): Promise<Position[]> {
    const offset = this.records.push(...messages.map(String));
    return [{ service: 'order', topic, partition: 0, offset }];
  }
}

let kafka: Partition;
let now: number;
let tasks: (() => Promise<unknown>)[];

async function pass(seconds: number) {
  for (let left = seconds; left > 0; left -= 2) {
    for (const task of tasks) await task().catch(() => undefined);
    now += 2 * SECOND;
  }
}

const stored = async () => (await database.query(sql`SELECT FROM ticket.outbox`)).length;

async function expectHandledOnce() {
  await pass(40);
  expect(await stored()).toBe(1);
  kafka.consume();
  await pass(2);
  expect(kafka.handled.filter((record) => record === 'paid')).toHaveLength(1);
  expect(await stored()).toBe(0);
}

beforeEach(async () => {
  [kafka, now, tasks] = [new Partition(), Date.UTC(2030, 0), []];
  const progress = new KafkaProgress({ admin: () => kafka.admin } as any, '');
  const bus = Object.assign(progress, { publish: kafka.publish.bind(kafka) });
  const background = { every: (_ms: number, _purpose: string, task: any) => tasks.push(task) };
  const clock = { now: () => now, date: () => new Date(now) };
  const relay = new OutboxRelay('ticket', database, bus as any, background as any, clock);
  relay.onApplicationBootstrap();
  await database.query(sql`DELETE FROM ticket.outbox`);
  await database.transaction((transaction) =>
    new Outbox('ticket', relay, clock).add(transaction, [
      { topic: 'notes', message: Buffer.from('paid') },
    ]),
  );
  await pass(10);
  expect(kafka.records).toEqual(['paid']);
});

test('an event waits for a consumer that is behind, and is not sent again', async () => {
  await pass(100);
  await expectHandledOnce();
});

test('an event is sent again when its partition is wiped', async () => {
  kafka.wipe();
  await expectHandledOnce();
});

test('an event is sent again when Kafka comes back with another in its place', async () => {
  kafka.isAway = true;
  await pass(2);
  kafka.wipe();
  kafka.isAway = false;
  kafka.records.push('other');
  kafka.consume();
  await expectHandledOnce();
});

test('an event is sent again when retention takes it and its consumer moves on', async () => {
  kafka.low = 1;
  kafka.records.push('other');
  kafka.consume();
  await expectHandledOnce();
});
