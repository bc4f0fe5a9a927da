import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { tryLockFile } from '../processes/file-lock.js';
import type { RunningProcess } from '../processes/running-process.js';
import { allFinished } from './all-finished.js';
import { kafkaSource } from '../programs/kafka-programs.js';
import { requireTools, type OnProgress } from '../programs/path.js';
import { startKafka, type KafkaServer } from './kafka.js';
import { postgresSource, startPostgres, type PostgresServer } from './postgres.js';
import { redisSource, startRedis, type RedisServer } from './redis.js';
import { makeHome, type ServerHome } from './server-home.js';

interface ServersOptions {
  /** Keeps the data, passwords and logs from one start to the next. */
  readonly folder: string;
  readonly onProgress: OnProgress;
  /** A broker that runs already, to use instead of starting one. It is left running. */
  readonly kafka?: KafkaServer;
}

export interface Servers {
  readonly postgres: PostgresServer;
  readonly redis: RedisServer;
  readonly kafka: KafkaServer;
  stop(): Promise<void>;
}

/** Starts PostgreSQL, Redis and Kafka on free loopback ports: all three, or none. */
export async function startServers(options: ServersOptions): Promise<Servers> {
  const { onProgress } = options;
  const sources = { postgres: postgresSource(), redis: redisSource(), kafka: kafkaSource() };
  requireTools(Object.values(sources).flatMap((source) => source.needs));
  const [initdb, redisProgram, kafkaPrograms] = await allFinished([
    sources.postgres.obtain(onProgress),
    sources.redis.obtain(onProgress),
    sources.kafka.obtain(onProgress),
  ]);

  const folder = resolve(options.folder);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const lock = await tryLockFile(join(folder, 'servers.lock'));
  if (!lock) throw new Error(`Another stack is running on ${folder}`);

  const started: RunningProcess[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(started.map((server) => server.stop()));
    await lock.close();
  };
  const start = async <Server extends RunningProcess>(
    name: string,
    startIn: (home: ServerHome) => Promise<Server>,
  ): Promise<Server> => {
    const server = await startIn(await makeHome(folder, name));
    started.push(server);
    onProgress(`${server.name} is ready`);
    return server;
  };

  try {
    onProgress('Starting PostgreSQL, Redis and Kafka');
    const [postgres, redis, kafka] = await allFinished([
      start('postgres', (home) => startPostgres(initdb, home)),
      start('redis', (home) => startRedis(redisProgram, home)),
      options.kafka ?? start('kafka', (home) => startKafka(kafkaPrograms, home)),
    ]);
    return { postgres, redis, kafka, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
