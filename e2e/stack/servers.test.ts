import { mkdtemp, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import pg from 'pg';
import { startServers, type Servers } from '#stack';

const SERVICES = ['ticket', 'order', 'pay', 'user'] as const;
const TOPIC = 'notes';
const INSTALL_TIMEOUT_MS = 600_000;

let parent: string;
let folder: string;
let servers: Servers;

const start = () => startServers({ folder, onProgress: () => undefined });
const provision = () => servers.postgres.provision('railway', SERVICES);
const kafka = () => new Kafka({ brokers: [servers.kafka.broker], logLevel: logLevel.NOTHING });

async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  try {
    await client.connect();
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

async function ping(url: string) {
  const client = new Redis(url, { enableReadyCheck: false, retryStrategy: () => null });
  client.on('error', () => undefined);
  return client.ping().finally(() => client.disconnect());
}

async function produce(value: string) {
  const producer = kafka().producer({ createPartitioner: Partitioners.DefaultPartitioner });
  await producer.connect();
  await producer.send({ topic: TOPIC, messages: [{ value }] });
  await producer.disconnect();
}

async function consumeFirst(groupId: string) {
  const consumer = kafka().consumer({ groupId, maxWaitTimeInMs: 100 });
  await consumer.connect();
  await consumer.subscribe({ topic: TOPIC, fromBeginning: true });
  return new Promise((resolve, reject) => {
    consumer.run({ eachMessage: async ({ message }) => resolve(`${message.value}`) }).catch(reject);
  }).finally(() => consumer.disconnect());
}

function withPassword(url: string, password: string) {
  return Object.assign(new URL(url), { password }).href;
}

beforeAll(async () => {
  // A private parent, and a name that a shell or a settings file would trip over.
  parent = await mkdtemp(join(tmpdir(), 'railhead-'));
  folder = join(parent, "铁路 stack's, data");
  servers = await start();
}, INSTALL_TIMEOUT_MS);

afterAll(async () => {
  await servers.stop();
  await rm(parent, { recursive: true });
});

test('each service owns its schema and cannot read another', async () => {
  const [urls, again] = await Promise.all([provision(), provision()]);
  expect(again).toEqual(urls);
  await query(urls.user, `CREATE TABLE "user".notes AS SELECT '北京' AS note`);
  await query(
    urls.ticket,
    'CREATE TABLE ticket.seats (seat int, legs int4range, EXCLUDE USING gist (seat WITH =, legs WITH &&))',
  );
  await expect(query(urls.order, 'SELECT * FROM "user".notes')).rejects.toThrow(
    'permission denied for schema user',
  );
  expect(
    await query(
      urls.pay,
      `SELECT current_user AS role, current_setting('fsync') AS fsync, datcollate AS collation,
              pg_encoding_to_char(encoding) AS encoding
       FROM pg_database WHERE datname = current_database()`,
    ),
  ).toEqual([{ role: 'railhead_pay', fsync: 'on', collation: 'C', encoding: 'UTF8' }]);
});

test('a name that would change in a URL is refused', async () => {
  await expect(servers.postgres.provision('a/b', SERVICES)).rejects.toThrow('"a/b" must be');
});

test('PostgreSQL and Redis need passwords that only the owner can read', async () => {
  await expect(query(withPassword(servers.postgres.url, 'wrong'), 'SELECT')).rejects.toThrow(
    'password authentication failed',
  );
  await expect(ping(withPassword(servers.redis.url, ''))).rejects.toThrow();
  expect(await ping(servers.redis.url)).toBe('PONG');
  for (const file of ['postgres/password', 'redis/password', 'redis/redis.conf']) {
    expect((await stat(join(folder, file))).mode & 0o777).toBe(0o600);
  }
});

test('Kafka carries a message', async () => {
  const admin = kafka().admin();
  await admin.connect();
  await admin.createTopics({ topics: [{ topic: TOPIC }], waitForLeaders: false });
  await admin.disconnect();
  await produce('kept');
  expect(await consumeFirst('first')).toBe('kept');
});

test('a second stack on the folder is refused', async () => {
  await expect(start()).rejects.toThrow('Another stack is running');
});

test('killed servers come back at the same addresses with their data', async () => {
  const urls = await provision();
  await Promise.all(
    [servers.postgres, servers.redis, servers.kafka].map(async (server) => {
      const { pid } = server;
      await server.kill();
      await server.restart();
      expect(server.pid).not.toBe(pid);
    }),
  );
  expect(await query(urls.user, 'SELECT note FROM "user".notes')).toEqual([{ note: '北京' }]);
  expect(await ping(servers.redis.url)).toBe('PONG');
  expect(await consumeFirst('after-kill')).toBe('kept');
});

test('a server that fails is named with its log, and the others are stopped', async () => {
  await servers.stop();
  const versionFile = join(folder, 'postgres/data/PG_VERSION');
  const version = await readFile(versionFile);
  await writeFile(versionFile, '9.6\n');
  await expect(start()).rejects.toThrow(/PostgreSQL ended[^]*database files are incompatible/);
  await writeFile(versionFile, version);

  const settings = await readFile(join(folder, 'redis/redis.conf'), 'utf8');
  const port = /^port (\d+)/m.exec(settings)![1];
  await expect(ping(Object.assign(new URL(servers.redis.url), { port }).href)).rejects.toThrow();
});

test('the next start finds the data on new ports', async () => {
  servers = await start();
  const urls = await provision();
  expect(await query(urls.user, 'SELECT note FROM "user".notes')).toEqual([{ note: '北京' }]);
  expect(await consumeFirst('after-stop')).toBe('kept');
});
