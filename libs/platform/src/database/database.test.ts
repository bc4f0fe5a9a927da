import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import sql, { type Sql } from 'sql-template-tag';
import { DataSource } from 'typeorm';
import { MINUTE } from '#contracts';
import { Log } from '../log.js';
import { Database } from './database.js';
import { EmbeddedDatabase } from './embedded-database.js';
import { isPassingFault } from './faults.js';
import { rows, unindexed } from './fragments.js';

let embedded: EmbeddedDatabase;
let database: Database;

beforeAll(async () => {
  embedded = await EmbeddedDatabase.open(undefined, new Log('test', 'silent'));
  database = new Database(
    await new DataSource({ type: 'postgres', ...embedded.connection }).initialize(),
  );
});
afterAll(() => embedded.close());

test('a batch of rows reaches the database as it was, whatever its text holds', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a北𠮷"\'\\,{} \n\f', 'NULL') });
  const row = fc.record({
    id: fc.option(fc.uuid()),
    count: fc.option(fc.integer()),
    isPaid: fc.option(fc.boolean()),
    name: fc.option(text),
    facts: fc.record({ note: text }),
  });
  const columns = 'given (id uuid, count int, "isPaid" boolean, name text, facts json)';
  await fc.assert(
    fc.asyncProperty(fc.array(row), async (given) => {
      expect(await database.query(sql`SELECT * FROM ${rows(given, columns)}`)).toEqual(given);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('a batch finds its rows by key when a rush has filled a partial index', async () => {
  await database.query(sql`
    CREATE TABLE bills (id int PRIMARY KEY, unpaid boolean NOT NULL, filler char(500) DEFAULT '');
    CREATE INDEX of_unpaid ON bills ((-id)) WHERE unpaid;
    INSERT INTO bills SELECT generate_series(1, 3000), false;
    ANALYZE bills`);
  const planWith = async (condition: Sql) =>
    JSON.stringify(
      await database.query(sql`
        EXPLAIN UPDATE bills SET unpaid = false FROM ${rows([{ id: 1 }], 'paid (id int)')}
        WHERE bills.id = paid.id AND ${condition}`),
    );
  expect(await planWith(sql`unpaid`)).toContain('of_unpaid');
  expect(await planWith(unindexed(sql`unpaid`))).toContain('bills_pkey');
});

test('a statement whose columns a migration has changed is a passing fault, once', async () => {
  await database.query(sql`CREATE TABLE fares AS SELECT 1 AS id, 5 AS amount`);
  const read = () => database.query(sql`SELECT amount FROM fares WHERE id = ${1}`);
  await read();
  await database.query(sql`ALTER TABLE fares ALTER amount TYPE float8`);
  expect(await read().catch(isPassingFault)).toBe(true);
  expect(await read()).toEqual([{ amount: 5 }]);
});

test("statements still run after the embedded database's upkeep has failed", async () => {
  const read = () => database.query(sql`SELECT ${1}::int AS one`);
  await read();
  await expect((embedded as any).pool.query('VACUUM missing')).rejects.toThrow(/missing/);
  expect(await read()).toEqual([{ one: 1 }]);
});

test('the process ends, naming the cause, when the embedded database cannot write', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'railhead-'));
  const script = `
    import { rmSync } from 'node:fs';
    import { EmbeddedDatabase } from './dist/libs/platform/database/embedded-database.js';
    const { pool } = await EmbeddedDatabase.open(process.argv[1], console);
    rmSync(process.argv[1] + '/global/pg_control');
    await pool.query('CHECKPOINT').catch(() => undefined);`;
  const { exitCode, stderr } = await execa(
    process.execPath,
    ['--input-type=module', '--eval', script, folder],
    { reject: false, timeout: 1.5 * MINUTE },
  );
  await rm(folder, { recursive: true });
  expect(stderr).toMatch(/The database cannot go on: could not open file .*pg_control/);
  expect(exitCode).toBe(1);
});
