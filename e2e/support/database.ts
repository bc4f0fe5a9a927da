import pg from 'pg';
import type { ServiceName } from '#contracts';
import type { Railhead } from './railhead.js';

/** Runs SQL on the stack's database, as the role of a service. */
export async function runSql(
  railhead: Railhead,
  service: ServiceName,
  text: string,
  values?: unknown[],
) {
  const client = new pg.Client(railhead.stack!.databaseUrls[service]);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}
