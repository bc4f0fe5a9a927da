import { createHmac } from 'node:crypto';
import pg from 'pg';

const { escapeIdentifier, escapeLiteral } = pg;

// Short enough for PostgreSQL not to cut, and the same inside a URL.
const PLAIN_NAME = /^[\w-]{1,54}$/;
const PROVISIONING_LOCK = 1;

export async function provision<Service extends string>(
  adminUrl: string,
  database: string,
  services: readonly Service[],
): Promise<Record<Service, string>> {
  for (const name of [database, ...services]) {
    if (!PLAIN_NAME.test(name)) {
      throw new Error(`"${name}" must be 1 to 54 letters, digits, hyphens or underscores`);
    }
  }
  const databaseUrl = new URL(`/${database}`, adminUrl);
  await withClient(adminUrl, async (cluster) => {
    // Databases share the roles, so callers take turns. The lock ends with the connection.
    await cluster.query('SELECT pg_advisory_lock($1)', [PROVISIONING_LOCK]);
    await ensureDatabase(cluster, database);
    await withClient(databaseUrl.href, async (client) => {
      await client.query(`
        REVOKE ALL ON DATABASE ${escapeIdentifier(database)} FROM PUBLIC;
        REVOKE CREATE ON SCHEMA public FROM PUBLIC;
        CREATE EXTENSION IF NOT EXISTS btree_gist SCHEMA public`);
      for (const service of services) {
        await ensureService(client, database, service, serviceUrl(databaseUrl, service));
      }
    });
  });
  const urls = services.map((service) => [service, serviceUrl(databaseUrl, service).href]);
  return Object.fromEntries(urls) as Record<Service, string>;
}

export async function withClient<Result>(
  url: string,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client({ connectionString: url, ssl: false });
  // A lost connection also fails the query in hand, which is where it is reported.
  client.on('error', () => undefined);
  try {
    await client.connect();
    return await work(client);
  } finally {
    await client.end();
  }
}

/** A service's password follows from the administrator's, and reveals neither it nor another. */
function serviceUrl(databaseUrl: URL, service: string): URL {
  const url = new URL(databaseUrl);
  url.username = `railhead_${service}`;
  url.password = createHmac('sha256', databaseUrl.password).update(service).digest('hex');
  return url;
}

async function ensureDatabase(cluster: pg.Client, database: string): Promise<void> {
  const found = await cluster.query('SELECT FROM pg_database WHERE datname = $1', [database]);
  if (found.rowCount !== 0) return;
  await cluster.query(
    `CREATE DATABASE ${escapeIdentifier(database)} TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'`,
  );
}

async function ensureService(
  client: pg.Client,
  database: string,
  service: string,
  { username, password }: URL,
): Promise<void> {
  const role = escapeIdentifier(username);
  const schema = escapeIdentifier(service);
  const found = await client.query('SELECT FROM pg_roles WHERE rolname = $1', [username]);
  const verb = found.rowCount === 0 ? 'CREATE' : 'ALTER';
  await client.query(`${verb} ROLE ${role} LOGIN PASSWORD ${escapeLiteral(password)}`);
  // CREATE, because even `CREATE SCHEMA IF NOT EXISTS` on its own schema asks for it.
  await client.query(`
    GRANT CONNECT, CREATE, TEMPORARY ON DATABASE ${escapeIdentifier(database)} TO ${role};
    CREATE SCHEMA IF NOT EXISTS ${schema} AUTHORIZATION ${role};
    ALTER ROLE ${role} SET search_path = ${schema}, public`);
}
