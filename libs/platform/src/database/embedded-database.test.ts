import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DataSource } from 'typeorm';
import { Log } from '../log.js';
import { EmbeddedDatabase } from './embedded-database.js';

const scratch = await mkdtemp(join(tmpdir(), 'railhead-'));
const live = join(scratch, 'live');

async function open(folder: string) {
  const embedded = await EmbeddedDatabase.open(folder, new Log('test', 'silent'));
  const source = await new DataSource({ type: 'postgres', ...embedded.connection }).initialize();
  return { embedded, source };
}

let original: Awaited<ReturnType<typeof open>>;

beforeAll(async () => {
  original = await open(live);
  await original.source.query('CREATE TABLE notes (id serial PRIMARY KEY, note text)');
}, 120_000);

afterAll(async () => {
  await original.embedded.close();
  await rm(scratch, { recursive: true });
});

const write = () =>
  original.source.query(
    `INSERT INTO notes (note) SELECT md5(n::text) FROM generate_series(1, 50) n`,
  );

test('a copy made during writes has whole transactions, from before and during it', async () => {
  await write();
  let isCopying = true;
  const copying = original.embedded
    .copy(live, join(scratch, 'copy'))
    .finally(() => (isCopying = false));
  while (isCopying) await write();
  await copying;

  const copy = await open(join(scratch, 'copy'));
  const [{ rows, last }] = await copy.source.query(
    'SELECT count(*)::int AS rows, (SELECT max(id) FROM notes) AS last FROM notes',
  );
  await copy.embedded.close();
  expect(rows).toBeGreaterThan(50);
  expect([rows % 50, last]).toEqual([0, rows]);
});

test('a copy is refused if a checkpoint comes as it starts', async () => {
  const copying = original.embedded.copy(live, join(scratch, 'overtaken'));
  await nextTurn();
  await Promise.all([write(), original.source.query('CHECKPOINT')]);
  await expect(copying).rejects.toThrow('A checkpoint came');
});
