import type { Client } from 'pg';
import type { ServiceName } from '#contracts';
import { rawSql, sql, type Queries } from '#platform';

const ROWS_AT_ONCE = 1000;

/**
 * Replaces a service's rows in `target`, inside the transactions that both sides have open. Both
 * must have had the same migrations. PostgreSQL's own tools can't do this: pg_dump reads no server
 * newer than itself, and writes for none older.
 */
export async function copySchema(
  service: ServiceName,
  source: Queries,
  target: Client,
): Promise<void> {
  // In order of creation, so that a table follows those that it refers to.
  const tables = await source.query<{ name: string }>(sql`
    SELECT format('%I.%I', ${service}::text, relname) AS name FROM pg_class
    WHERE relnamespace = quote_ident(${service})::regnamespace
      AND relkind = 'r' AND relname <> 'migrations'
    ORDER BY oid`);
  await target.query(`TRUNCATE ${tables.map(({ name }) => name).join()}`);
  for (const { name } of tables) await copyTable(name, source, target);

  const sequences = await source.query<{ name: string; value: string }>(sql`
    SELECT format('%I.%I', schemaname, sequencename) AS name, last_value AS value FROM pg_sequences
    WHERE schemaname = ${service} AND last_value IS NOT NULL`);
  for (const { name, value } of sequences) {
    await target.query('SELECT setval($1, $2)', [name, value]);
  }
}

/** Rows travel in PostgreSQL's own text form, which is exact for every type. */
async function copyTable(name: string, source: Queries, target: Client): Promise<void> {
  // The triggers judge new decisions, such as a sale on an old timetable. Constraints still apply.
  await target.query(`ALTER TABLE ${name} DISABLE TRIGGER USER`);
  await source.query(rawSql(`DECLARE copied CURSOR FOR SELECT whole::text FROM ${name} whole`));
  for (;;) {
    const rows = await source.query<{ whole: string }>(rawSql(`FETCH ${ROWS_AT_ONCE} FROM copied`));
    if (rows.length === 0) break;
    await target.query(
      `INSERT INTO ${name} OVERRIDING SYSTEM VALUE SELECT * FROM unnest($1::${name}[])`,
      [rows.map(({ whole }) => whole)],
    );
  }
  await source.query(sql`CLOSE copied`);
  await target.query(`ALTER TABLE ${name} ENABLE TRIGGER USER`);
}
