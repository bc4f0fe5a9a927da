import { SERVICES } from '#contracts';
import { adoptDatabase } from '../backup/adopt-database.js';
import { inServiceTransactions } from '../backup/service-databases.js';
import { migrateServices } from './migrate.js';

export async function recover(): Promise<void> {
  await inServiceTransactions(async (databases) => {
    for (const [service, database] of databases) {
      const { rowCount } = await database.query(
        "SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = 'installation'",
        [service],
      );
      if (!rowCount) throw new Error(`The ${service} service has no tables. Restore them first`);
    }
  });
  await migrateServices(SERVICES);
  await inServiceTransactions(adoptDatabase);
  console.log('The database is ready. Start the services, then run railhead audit');
}
