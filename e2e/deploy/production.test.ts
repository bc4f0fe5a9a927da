import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { SERVICES } from '#contracts';
import type { RunningProcess } from '#stack';
import { eventually } from '../support/eventually.js';
import { makeCertificates } from './support/certificates.js';
import { KAFKA_LOGIN, startManagedKafka, startManagedPostgres } from './support/managed-servers.js';
import {
  containerOf,
  environmentOf,
  KUBERNETES,
  newSecrets,
  render,
  workload,
} from './support/manifests.js';
import { startRedisCluster } from './support/redis-cluster.js';
import {
  answers,
  expectCleanStop,
  expectSale,
  loopbackPorts,
  onLoopback,
} from './support/serving.js';
import { CHECKOUT, SLOW, useWorkshop } from './support/workshop.js';

// The production overlay's containers, run as processes against servers set up like hired ones.

const PROGRAM = join(CHECKOUT, 'dist/apps/cli/main.js');

/** What each service has in its own optional Secret. The demo gives them something to sell. */
const OWN_SETTINGS = {
  ticket: { RAILHEAD_DEMO: 'true', RAILHEAD_REDIS_CLUSTER: 'true' },
  order: { RAILHEAD_DEMO: 'true', RAILHEAD_KAFKA_SASL_MECHANISM: 'plain' },
  pay: { RAILHEAD_DEMO: 'true', RAILHEAD_KAFKA_SASL_MECHANISM: 'scram-sha-256' },
  user: { RAILHEAD_DEMO: 'true', RAILHEAD_DEMO_PASSWORD: 'test password' },
};

const workshop = useWorkshop();
const emptyFolder = workshop.path('empty');
const running: RunningProcess[] = [];
let cluster: Awaited<ReturnType<typeof setUp>>;

async function setUp() {
  const certificates = await makeCertificates(workshop.path('certificates'));
  const [manifests, keys, ports, postgres, redis, kafka] = await Promise.all([
    render('production'),
    newSecrets(),
    loopbackPorts(),
    startManagedPostgres(workshop, certificates),
    startRedisCluster(workshop, certificates),
    startManagedKafka(workshop, certificates),
    mkdir(emptyFolder),
  ]);
  await postgres.psql(postgres.administrator, ['-f', join(KUBERNETES, 'database/setup.sql')], keys);
  const secrets = {
    railhead: keys,
    'railhead-servers': {
      KAFKA_USERNAME: KAFKA_LOGIN.username,
      KAFKA_PASSWORD: KAFKA_LOGIN.password,
      REDIS_URL: redis.url,
    },
    ...Object.fromEntries(SERVICES.map((name) => [`railhead-${name}`, OWN_SETTINGS[name]])),
  };
  const pod = async (name: string) => {
    const container = containerOf(workload(manifests, name));
    const env = await onLoopback(name, environmentOf(container, manifests, secrets), ports, {
      'postgres.example.com:5432': postgres.address,
      'kafka.example.com:9093': kafka.address,
      '/authorities/authorities.pem': certificates.authority,
    });
    return {
      container,
      args: [PROGRAM, ...container.args],
      cwd: emptyFolder,
      env: { ...env, HOME: emptyFolder, TMPDIR: emptyFolder },
    };
  };
  return { pod, ports, postgres, redis, kafka, keys };
}

async function runToEnd(name: string, changes = {}) {
  const { args, cwd, env } = await cluster.pod(name);
  return execa(process.execPath, args, { cwd, env: { ...env, ...changes }, timeout: 100_000 });
}

beforeAll(async () => {
  cluster = await setUp();
}, SLOW);

test('control: PostgreSQL is not trusted without its authority', async () => {
  await expect(runToEnd('migrate', { NODE_EXTRA_CA_CERTS: undefined })).rejects.toThrow(
    /railhead: .*certificate/,
  );
});

test('a service waits for the migration job', async () => {
  await expect(runToEnd('pay')).rejects.toThrow('The database is behind this release');
  expect((await runToEnd('migrate')).stdout.match(/up to date/g)).toHaveLength(SERVICES.length);
});

test("one service's role cannot read another's tables", async () => {
  const { postgres, keys } = cluster;
  const url = `postgres://railhead_pay:${keys.PAY_DATABASE_PASSWORD}@${postgres.address}/railhead`;
  await postgres.psql(url, ['-c', 'TABLE pay.installation']);
  await expect(postgres.psql(url, ['-c', 'TABLE "user".installation'])).rejects.toThrow(
    'permission denied',
  );
});

test(
  'the five pods, started at once, answer probes and scrapes, and sell a ticket',
  async () => {
    await Promise.all(
      Object.entries(cluster.ports).map(async ([name, port]) => {
        const { container, ...command } = await cluster.pod(name);
        const probe = (kind: string) =>
          answers(`http://127.0.0.1:${port}${container[`${kind}Probe`].httpGet.path}`);
        const isReady = probe('readiness');
        running.push(
          await workshop.start({ ...command, name, command: process.execPath, isReady }),
        );
        expect([await probe('startup')(), await probe('liveness')()]).toEqual([true, true]);
        const metrics = `http://127.0.0.1:${command.env.RAILHEAD_METRICS_PORT ?? port}/metrics`;
        expect(await (await fetch(metrics)).text()).toContain('# TYPE');
      }),
    );
    await expectSale(`http://127.0.0.1:${cluster.ports.gateway}`);
  },
  SLOW,
);

test('the sale took its tokens and locks from Redis Cluster, over TLS', async () => {
  const reports = cluster.redis.nodes.map(({ client }) => client.info('commandstats'));
  expect((await Promise.all(reports)).join()).toMatch(/cmdstat_eval.*:calls=[1-9]/);
});

test.each(SERVICES)('the %s service consumes from Kafka, with TLS and a login', async (name) => {
  await eventually(async () => {
    const { groups } = await cluster.kafka.admin.describeGroups([`railhead.${name}`]);
    expect(groups).toMatchObject([{ state: 'Stable' }]);
  });
});

test('the sale was published to Kafka', async () => {
  await eventually(async () => {
    const topics = await cluster.kafka.admin.fetchOffsets({ groupId: 'railhead.order' });
    const offsets = topics.flatMap(({ partitions }) => partitions.map(({ offset }) => +offset));
    expect(Math.max(...offsets)).toBeGreaterThan(0);
  });
});

test('each stops cleanly, having written nothing in its working, home or temporary folder', async () => {
  await expectCleanStop(...running);
  expect(await readdir(emptyFolder)).toEqual([]);
});
