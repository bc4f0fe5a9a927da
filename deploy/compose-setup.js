// The two jobs that docker-compose.yml runs before the services. Both are safe to run again.
import { execFileSync } from 'node:child_process';
import console from 'node:console';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import process from 'node:process';
import { SERVICES, serviceVariable } from '#contracts';
import { DataFolder, keptPassword, provision } from '#stack';

const [job, secretsFolder, postgresHost, redisHost] = process.argv.slice(2);
const passwordOf = (server) => keptPassword(join(secretsFolder, server, 'password'));

async function makePasswords() {
  await passwordOf('postgres');
  await passwordOf('redis');
}

async function migrate() {
  const folder = new DataFolder(join(secretsFolder, 'installation'));
  const shared = await folder.open({ kind: 'stack', demo: true });
  const adminUrl = `postgres://postgres:${await passwordOf('postgres')}@${postgresHost}/postgres`;
  const databaseUrls = await provision(adminUrl, 'railhead', SERVICES);
  const redisUrl = `redis://:${await passwordOf('redis')}@${redisHost}`;

  const { RAILHEAD_INTERNAL_KEY, RAILHEAD_TOKEN_SECRET } = shared;
  await writeSettings('gateway', { RAILHEAD_INTERNAL_KEY, RAILHEAD_TOKEN_SECRET });
  for (const service of SERVICES) {
    const database = { [serviceVariable(service, 'DATABASE_URL')]: databaseUrls[service] };
    await writeSettings(service, { ...shared, ...database, RAILHEAD_REDIS_URL: redisUrl });
    execFileSync(process.execPath, ['dist/apps/cli/main.js', 'migrate', service], {
      env: database,
      stdio: 'inherit',
    });
  }
  await folder.close();
  console.log(`Demo login: demo / ${shared.RAILHEAD_DEMO_PASSWORD}`);
}

/** Each service mounts only its own folder, so none can read another's database password. */
function writeSettings(service, variables) {
  const lines = Object.entries(variables).map(([name, value]) => `${name}=${value}\n`);
  return writeFile(join(secretsFolder, service, 'env'), lines.join(''), { mode: 0o600 });
}

await { passwords: makePasswords, migrate }[job]();
