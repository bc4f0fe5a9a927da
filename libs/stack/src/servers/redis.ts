import { join } from 'node:path';
import { Redis } from 'ioredis';
import { writePrivate } from '../private-file.js';
import { freePort, LOOPBACK } from '../processes/free-port.js';
import { startProcess, type RunningProcess } from '../processes/running-process.js';
import { fromCondaForge } from '../programs/conda.js';
import { alreadyHere, findOnPath, type Source } from '../programs/path.js';
import { keptPassword, type ServerHome } from './server-home.js';

export type RedisServer = RunningProcess & { readonly url: string };

export function redisSource(): Source<string> {
  const onPath = findOnPath('redis-server', 'valkey-server');
  if (onPath !== undefined) return alreadyHere(onPath);
  return fromCondaForge({ program: 'redis-server', condaPackage: 'redis-server=8' });
}

export async function startRedis(program: string, home: ServerHome): Promise<RedisServer> {
  const port = await freePort();
  const password = await keptPassword(join(home.folder, 'password'));
  const settingsFile = join(home.folder, 'redis.conf');
  // Tokens and locks are rebuilt from PostgreSQL, so nothing is saved.
  const settings = [`bind ${LOOPBACK}`, `port ${port}`, `requirepass ${password}`, 'save ""'];
  await writePrivate(settingsFile, `${settings.join('\n')}\n`);
  const url = `redis://:${password}@${LOOPBACK}:${port}`;
  const running = await startProcess({
    name: 'Redis',
    command: program,
    args: [settingsFile],
    // Redis refuses to start in a locale that the machine lacks.
    env: { LC_ALL: 'C' },
    cwd: home.folder,
    logFile: home.logFile,
    isReady: () => answersPing(url),
  });
  return Object.assign(running, { url });
}

async function answersPing(url: string): Promise<boolean> {
  const client = new Redis(url, { retryStrategy: () => null });
  // The ping reports the same failure.
  client.on('error', () => undefined);
  await client.ping();
  await client.quit();
  return true;
}
