import pg from 'pg';
import type { Installation } from './installation.js';

/** As the administrator of the stack's database. */
export async function query<Row extends object>(
  { stack }: Installation,
  text: string,
): Promise<Row[]> {
  const url = new URL(stack.servers.postgres.url);
  url.pathname = new URL(stack.databaseUrls.ticket).pathname;
  const client = new pg.Client(url.href);
  await client.connect();
  return (await client.query<Row>(text).finally(() => client.end())).rows;
}
