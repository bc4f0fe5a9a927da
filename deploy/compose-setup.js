// The two jobs that docker-compose.yml runs before the services. Both are safe to run again.
import { execFileSync } from 'node:child_process';
import console from 'node:console';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import process from 'node:process';
import { SERVICES, serviceVariable } from '#contracts';
import { DataFolder, keptPassword, provision } from '#stack';

const [job, secretsFolder, postgresHost, redisHost] = process.argv.slice(2);

// Besides the internal key, which all hold.
const SECRETS = {
  gateway: ['TOKEN_SECRET'],
  ticket: ['REDIS_URL', 'TICKET_DATABASE_URL'],
  order: ['SIGNING_KEY', 'ORDER_DATABASE_URL'],
  pay: ['SIGNING_KEY', 'PAY_DATABASE_URL'],
  user: ['TOKEN_SECRET', 'DOCUMENT_KEY', 'FINGERPRINT_KEY', 'DEMO_PASSWORD', 'USER_DATABASE_URL'],
};

const passwordOf = (server) => keptPassword(join(secretsFolder, server, 'password'));

async function makePasswords() {
  await passwordOf('postgres');
  await passwordOf('redis');
}

async function migrate() {
  const folder = new DataFolder(join(secretsFolder, 'installation'));
  const secrets = await folder.open({ kind: 'stack', demo: true });
  const adminUrl = `postgres://postgres:${await passwordOf('postgres')}@${postgresHost}/postgres`;
  for (const [service, url] of Object.entries(await provision(adminUrl, 'railhead', SERVICES))) {
    secrets[serviceVariable(service, 'DATABASE_URL')] = url;
  }
  secrets.RAILHEAD_REDIS_URL = `redis://:${await passwordOf('redis')}@${redisHost}`;

  execFileSync(process.execPath, ['dist/apps/cli/main.js', 'migrate'], {
    env: secrets,
    stdio: 'inherit',
  });
  for (const service of Object.keys(SECRETS)) await writeSecrets(service, secrets);
  await folder.close();
  console.log(`Demo login: demo / ${secrets.RAILHEAD_DEMO_PASSWORD}`);
}

/** Each service mounts only its own folder, so none can read what it doesn't need. */
function writeSecrets(service, secrets) {
  const names = ['INTERNAL_KEY', ...SECRETS[service]].map((name) => `RAILHEAD_${name}`);
  const lines = names.map((name) => `${name}=${secrets[name]}\n`);
  return writeFile(join(secretsFolder, service, 'env'), lines.join(''), { mode: 0o600 });
}

await { passwords: makePasswords, migrate }[job]();
