import { join } from 'node:path';
import { SERVICES } from '#contracts';
import { EmbeddedDatabase, Log, migrate, openDatabase } from '#platform';
import { DataFolder, keysIn, type Variables } from '#stack';
import { adoptDatabase } from '../backup/adopt-database.js';
import { copySchema } from '../backup/copy-schema.js';
import { inServiceTransactions, type ServiceDatabases } from '../backup/service-databases.js';
import { DEFINITIONS } from '../running/definitions.js';
import { migrateServices } from './migrate.js';

/** Stored documents and issued boarding codes depend on these. */
const CARRIED_KEYS = ['RAILHEAD_DOCUMENT_KEY', 'RAILHEAD_FINGERPRINT_KEY', 'RAILHEAD_SIGNING_KEY'];

export async function move({ data }: { data: string }): Promise<void> {
  const folder = new DataFolder(data);
  const { kind, demo } = await folder.requireInstallation();
  if (kind === 'stack')
    throw new Error(`${folder.path} belongs to a stack, not a standalone server`);
  try {
    requireSameKeys(await folder.open({ kind, demo }), folder);
    await migrateServices(SERVICES);
    await inServiceTransactions(async (targets) => {
      await requireUnused(targets);
      await copyAll(folder, demo, targets);
      await adoptDatabase(targets);
    });
    await folder.markMoved();
  } finally {
    await folder.close();
  }
  console.log(`Moved ${folder.path}. Start the services, then run railhead audit`);
}

function requireSameKeys(stored: Variables, folder: DataFolder): void {
  const lacking = CARRIED_KEYS.filter((name) =>
    keysIn(stored[name]).some((key) => !keysIn(process.env[name]).includes(key)),
  );
  if (lacking.length === 0) return;
  throw new Error(`Set ${lacking.join(', ')} as in ${join(folder.path, 'installation.json')}`);
}

/** A service writes this row when it first starts, which the lock keeps it from doing meanwhile. */
async function requireUnused(targets: ServiceDatabases): Promise<void> {
  for (const [service, target] of targets) {
    await target.query(`LOCK "${service}".installation`);
    const { rowCount } = await target.query(`SELECT FROM "${service}".installation`);
    if (rowCount) {
      throw new Error(`The ${service} service's database has been used. Move into a new database`);
    }
  }
}

async function copyAll(
  folder: DataFolder,
  demo: boolean,
  targets: ServiceDatabases,
): Promise<void> {
  const log = new Log('database', 'warn');
  const embedded = await EmbeddedDatabase.open(join(folder.path, 'database'), log);
  try {
    for (const [service, target] of targets) {
      const definition = await DEFINITIONS[service]();
      await migrate(definition, embedded.connection);
      const source = await openDatabase(definition, embedded.connection, demo);
      await source.transaction((transaction) => copySchema(service, transaction, target));
      await source.close();
    }
  } finally {
    await embedded.close();
  }
}
