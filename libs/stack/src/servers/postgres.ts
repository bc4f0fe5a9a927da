import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { freePort, LOOPBACK } from '../processes/free-port.js';
import { runToEnd } from '../processes/run-to-end.js';
import { startProcess, type RunningProcess } from '../processes/running-process.js';
import { fromCondaForge } from '../programs/conda.js';
import { alreadyHere, findOnPath, type Source } from '../programs/path.js';
import { accountNeeds, asPostgresAccount, giveToPostgresAccount } from './postgres-account.js';
import { provision, withClient } from './provision.js';
import { keptPassword, type ServerHome } from './server-home.js';

export type PostgresServer = RunningProcess & {
  /** Logs in as the administrator. */
  readonly url: string;
  /** Makes whatever is missing of a database, and answers with each service's own URL. */
  provision<Service extends string>(
    database: string,
    services: readonly Service[],
  ): Promise<Record<Service, string>>;
};

const ADMINISTRATOR = 'postgres';

const SETTINGS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: '',
  timezone: 'UTC',
  fsync: 'on',
  synchronous_commit: 'on',
  max_connections: 200,
  shared_buffers: '512MB',
  work_mem: '8MB',
  // Room for a rush to pass without forcing a checkpoint.
  max_wal_size: '4GB',
  checkpoint_timeout: '15min',
  random_page_cost: 1.1,
  // Queries are short and the cores are shared: compiling or splitting one costs more than it saves.
  jit: 'off',
  max_parallel_workers_per_gather: 0,
};

/** Finds `initdb`. The `postgres` that it belongs to is beside it. */
export function postgresSource(): Source<string> {
  const onPath = findOnPath('postgres') && findOnPath('initdb');
  const source = onPath
    ? alreadyHere(onPath)
    : fromCondaForge({ program: 'initdb', condaPackage: 'postgresql=18' });
  return { ...source, needs: [...source.needs, ...accountNeeds()] };
}

export async function startPostgres(initdb: string, home: ServerHome): Promise<PostgresServer> {
  const data = join(home.folder, 'data');
  const passwordFile = join(home.folder, 'password');
  const password = await keptPassword(passwordFile);
  if (existsSync(data)) await reopenCluster(data, home);
  else await createCluster(initdb, data, passwordFile, home);

  const port = await freePort();
  const url = `postgres://${ADMINISTRATOR}:${password}@${LOOPBACK}:${port}/postgres`;
  const postgres = join(dirname(await realpath(initdb)), 'postgres');
  const settings = Object.entries({ ...SETTINGS, port }).map(([key, value]) => `--${key}=${value}`);
  const running = await startProcess({
    ...asPostgresAccount(postgres, ['-D', data, ...settings]),
    name: 'PostgreSQL',
    env: { LC_ALL: 'C' },
    cwd: home.folder,
    logFile: home.logFile,
    // SIGTERM would wait for every client to leave.
    stopSignal: 'SIGINT',
    isReady: () => withClient(url, async (client) => (await client.query('SELECT')).rowCount === 1),
  });
  return Object.assign(running, {
    url,
    provision: <Service extends string>(database: string, services: readonly Service[]) =>
      provision(url, database, services),
  });
}

// Made beside its place and then moved, so that an interrupted start leaves no half a cluster.
async function createCluster(
  initdb: string,
  data: string,
  passwordFile: string,
  { folder, logFile }: ServerHome,
): Promise<void> {
  const draft = `${data}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  await giveToPostgresAccount(draft, logFile);
  const command = asPostgresAccount(initdb, [
    ...['--pgdata', draft, '--encoding=UTF8', '--locale=C'],
    ...['--username', ADMINISTRATOR, '--pwfile', passwordFile, '--auth=scram-sha-256'],
  ]);
  await runToEnd("Creating PostgreSQL's data folder", { ...command, cwd: folder }, logFile);
  await rename(draft, data);
}

async function reopenCluster(data: string, { logFile }: ServerHome): Promise<void> {
  await giveToPostgresAccount(data, logFile);
  // We hold the folder's lock, so this file is left from a crash, and its process id may by now
  // be another program's. PostgreSQL still refuses to start while any old backend is alive.
  await rm(join(data, 'postmaster.pid'), { force: true });
}
