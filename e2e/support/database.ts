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

/** Makes each write of an order fail as a passing fault, until the answer is called. */
export async function stallOrders(railhead: Railhead) {
  await runSql(
    railhead,
    'order',
    `CREATE FUNCTION "order".away() RETURNS trigger LANGUAGE plpgsql
       AS $$ BEGIN RAISE disk_full; END $$;
     CREATE TRIGGER away BEFORE INSERT ON "order".orders EXECUTE FUNCTION "order".away()`,
  );
  return () => runSql(railhead, 'order', 'DROP FUNCTION "order".away CASCADE');
}
