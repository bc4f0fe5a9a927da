import pg from 'pg';
import { SERVICES, type ServiceName } from '#contracts';
import { connectionOf } from '../running/connection.js';

export type ServiceDatabases = Map<ServiceName, pg.Client>;

/** Gives `work` a transaction as each service's own role, and commits them once it has succeeded. */
export async function inServiceTransactions(
  work: (databases: ServiceDatabases) => Promise<void>,
): Promise<void> {
  const databases: ServiceDatabases = new Map();
  try {
    for (const service of SERVICES) {
      const client = new pg.Client(connectionOf(service).url);
      // A lost connection also fails the query in hand, which is where it is reported.
      client.on('error', () => undefined);
      databases.set(service, client);
      await client.connect();
      await client.query('BEGIN');
    }
    await work(databases);
    for (const client of databases.values()) await client.query('COMMIT');
  } finally {
    await Promise.all([...databases.values()].map((client) => client.end()));
  }
}
