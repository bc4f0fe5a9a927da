import { mkdir } from 'node:fs/promises';
import { Redis } from 'ioredis';
import { freePort, redisSource } from '#stack';
import { eventually } from '../../support/eventually.js';
import type { Certificates } from './certificates.js';
import type { Workshop } from './workshop.js';

const PASSWORD = 'test p@ss/word';
const SLOTS = [
  [0, 5460],
  [5461, 10_922],
  [10_923, 16_383],
] as const;

/** Three masters that share the slots. With certificates, they speak TLS alone. */
export async function startRedisCluster(workshop: Workshop, certificates?: Certificates) {
  const nodes = await Promise.all(SLOTS.map(() => startNode(workshop, certificates)));
  const { port, busPort } = nodes[0]!;
  for (const [index, { client }] of nodes.entries()) {
    await client.call('CLUSTER', 'ADDSLOTSRANGE', ...SLOTS[index]!);
    if (index > 0) await client.call('CLUSTER', 'MEET', '127.0.0.1', port, busPort);
  }
  for (const { client } of nodes) {
    await eventually(async () => expect(await client.cluster('INFO')).toContain('state:ok'));
  }
  const origin = `${certificates ? 'rediss' : 'redis'}://:${encodeURIComponent(PASSWORD)}`;
  return { url: `${origin}@localhost:${port}`, nodes };
}

async function startNode(workshop: Workshop, certificates?: Certificates) {
  const [port, busPort] = [await freePort(), await freePort()];
  const name = `redis-${port}`;
  await mkdir(workshop.path(name));
  const settings = {
    ...{ bind: '127.0.0.1', port, requirepass: PASSWORD, save: '' },
    ...{ 'cluster-enabled': 'yes', 'cluster-port': busPort, 'cluster-announce-ip': '127.0.0.1' },
    ...(certificates && {
      ...{ port: 0, 'tls-port': port, 'tls-cluster': 'yes', 'tls-auth-clients': 'no' },
      'tls-cert-file': certificates.certificate,
      'tls-key-file': certificates.key,
      'tls-ca-cert-file': certificates.authority,
    }),
  };
  const tls = certificates && { ca: certificates.ca };
  const client = new Redis({ host: '127.0.0.1', port, password: PASSWORD, tls });
  // It keeps trying until the server listens.
  client.on('error', () => undefined);
  workshop.keep({ stop: async () => client.disconnect() });
  const server = await workshop.start({
    name,
    command: await redisSource().obtain(() => undefined),
    args: Object.entries(settings).flatMap(([key, value]) => [`--${key}`, String(value)]),
    env: { LC_ALL: 'C' },
    cwd: workshop.path(name),
    isReady: async () => (await client.ping()) === 'PONG',
  });
  return { port, busPort, client, server };
}
