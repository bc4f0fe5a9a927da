import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EmbeddedDatabase, Log, migrate, newId, openDatabase, sql } from '#platform';
import type { Clock, Database } from '#platform';
import { ticketService } from '../index.js';
import { KeyPruning } from './key-pruning.js';

const folder = mkdtempSync(join(tmpdir(), 'railhead-ticket-'));
let embedded: EmbeddedDatabase;
let database: Database;

beforeAll(async () => {
  embedded = await EmbeddedDatabase.open(folder, new Log('test', 'silent'));
  await migrate(ticketService, embedded.connection);
  database = await openDatabase(ticketService, embedded.connection, false);
}, 60_000);
afterAll(async () => {
  await database.close();
  await embedded.close();
  rmSync(folder, { recursive: true });
});

async function book(key: string, createdAt: string, departsAt: string) {
  const booking = JSON.stringify({ order: { createdAt, tickets: [{ departsAt }] } });
  await database.query(sql`
    INSERT INTO ticket.bookings (id, account_id, idempotency_key, booking)
    VALUES (${newId()}, ${newId()}, ${key}, ${booking})`);
}

async function keysLeftOn(date: string) {
  const clock = { now: () => Date.parse(date) } as Clock;
  expect(await new KeyPruning(database, clock, {} as never).prunePage()).toBe(false);
  const left = await database.query<{ key: string }>(sql`
    SELECT idempotency_key AS key FROM ticket.bookings WHERE idempotency_key IS NOT NULL ORDER BY id`);
  return left.map(({ key }) => key);
}

it('forgets each key 30 days after its own train, whatever was booked before it', async () => {
  await book('far off', '2030-01-01T00:00Z', '2030-12-01T00:00Z');
  await book('soon', '2030-01-02T00:00Z', '2030-01-10T00:00Z');
  await book('later', '2030-03-01T00:00Z', '2030-03-02T00:00Z');

  expect(await keysLeftOn('2030-02-08')).toEqual(['far off', 'soon', 'later']);
  expect(await keysLeftOn('2030-02-10')).toEqual(['far off', 'later']);
  expect(await keysLeftOn('2030-04-02')).toEqual(['far off']);
  expect(await keysLeftOn('2031-01-01')).toEqual([]);
  expect(await database.query(sql`SELECT FROM ticket.keys_to_prune`)).toEqual([]);
});
