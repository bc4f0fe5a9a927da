import pg from 'pg';
import sql from 'sql-template-tag';
import { DataSource, DefaultNamingStrategy, type MigrationInterface } from 'typeorm';
import type { ServiceName } from '#contracts';
import { DeadLetterRecord } from '../events/dead-letter.entity.js';
import { CompressedOutbox1798761605300 } from './compressed-outbox.migration.js';
import { Database } from './database.js';
import { table } from './fragments.js';
import { OriginalTables1798761605200 } from './original-tables.migration.js';
import { PlatformTables1798761600000 } from './platform-tables.migration.js';

/** A service's tables. */
export interface Schema {
  name: ServiceName;
  entities: (new () => object)[];
  migrations: (new () => MigrationInterface)[];
}

/** A PostgreSQL server's URL, or the driver of the embedded database. */
export type Connection = { url: string } | { driver: object };

// Dates stay text, since the driver would read them in the host's time zone.
pg.types.setTypeParser(pg.types.builtins.DATE, (text) => text);

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string, customName: string | undefined): string {
    return customName ?? property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}

function connect(schema: Schema, connection: Connection): Promise<DataSource> {
  return new DataSource({
    type: 'postgres',
    ...connection,
    schema: schema.name,
    entities: [DeadLetterRecord, ...schema.entities],
    migrations: [
      PlatformTables1798761600000,
      OriginalTables1798761605200,
      CompressedOutbox1798761605300,
      ...schema.migrations,
    ],
    namingStrategy: new SnakeCaseColumns(),
    installExtensions: false,
    poolSize: 8,
    connectTimeoutMS: 3000,
    extra: { idleTimeoutMillis: 0, keepAlive: true, keepAliveInitialDelayMillis: 5000 },
  }).initialize();
}

export async function migrate(schema: Schema, connection: Connection): Promise<void> {
  const source = await connect(schema, connection);
  try {
    await source.runMigrations({ transaction: 'all' });
  } finally {
    await source.destroy();
  }
}

export async function openDatabase(
  schema: Schema,
  connection: Connection,
  demo: boolean,
): Promise<Database> {
  const source = await connect(schema, connection);
  const database = new Database(source, 'url' in connection);
  try {
    if (await source.showMigrations()) {
      throw new Error(`The database is behind this release. Run: railhead migrate ${schema.name}`);
    }
    await keepPurpose(database, schema.name, demo);
    await refuseUnrecoveredCopy(database, schema.name);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** Kafka may hold events that are newer than a restored database, and would corrupt it. */
async function refuseUnrecoveredCopy(database: Database, service: ServiceName): Promise<void> {
  const copies = await database.query(
    sql`SELECT FROM ${table(service, 'installation')} WHERE table_oid <> tableoid`,
  );
  if (copies.length > 0) throw new Error('This database has been restored. Run: railhead recover');
}

/** A demo has known logins and gives tickets away, so its data must never turn real, or back. */
async function keepPurpose(database: Database, service: ServiceName, demo: boolean): Promise<void> {
  const installation = table(service, 'installation');
  await database.query(
    sql`INSERT INTO ${installation} (demo) VALUES (${demo}) ON CONFLICT DO NOTHING`,
  );
  const [stored] = await database.query<{ demo: boolean }>(sql`SELECT demo FROM ${installation}`);
  if (stored?.demo === demo) return;
  throw new Error(
    demo
      ? 'This database holds real data, and cannot run the demo'
      : 'This database holds the demo, and cannot be used for real sales',
  );
}
