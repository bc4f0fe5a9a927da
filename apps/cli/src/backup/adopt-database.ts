import { Settings, skipKafkaToEnd } from '#platform';
import type { ServiceDatabases } from './service-databases.js';

/** Readies a copy of the database for the services, which refuse to start on it until then. */
export async function adoptDatabase(databases: ServiceDatabases): Promise<void> {
  // Kafka may tell of orders that the copy never had. All that the copy needs is in its outboxes.
  await skipKafkaToEnd(new Settings(process.env));
  for (const [service, database] of databases) {
    await database.query(`UPDATE "${service}".installation SET table_oid = tableoid`);
  }
  // Replicas poll for pools by transaction id, and would take another server's for recent ones.
  await databases.get('ticket')?.query(`
    UPDATE ticket.pools SET version = version + 1, written_in = DEFAULT
    WHERE written_in > pg_current_xact_id()`);
}
