import { readFile, realpath, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { Kafka, logLevel } from 'kafkajs';
import { freePort, kafkaSource, makeHome, postgresSource, startPostgres } from '#stack';
import type { Certificates } from './certificates.js';
import { KUBERNETES } from './manifests.js';
import { rewritten } from './serving.js';
import type { Workshop } from './workshop.js';

export const KAFKA_LOGIN = { username: 'railhead', password: 'test-password' };

/** As it is hired: TLS alone, a private authority, and an administrator who is no superuser. */
export async function startManagedPostgres(workshop: Workshop, certificates: Certificates) {
  const initdb = await postgresSource().obtain(() => undefined);
  const home = await makeHome(workshop.path(), 'postgres');
  const server = workshop.keep(await startPostgres(initdb, home));
  const programs = dirname(await realpath(initdb));
  const psql = (url: string, args: string[], env = {}) =>
    execa(join(programs, 'psql'), ['-XAtq', url, ...args], { env });
  const statements = [
    "CREATE ROLE administrator LOGIN CREATEROLE CREATEDB PASSWORD 'test'",
    `ALTER SYSTEM SET ssl_cert_file = '${certificates.certificate}'`,
    `ALTER SYSTEM SET ssl_key_file = '${certificates.key}'`,
    'ALTER SYSTEM SET ssl = on',
  ];
  await psql(server.url, ['-v', 'ON_ERROR_STOP=1', ...statements.flatMap((each) => ['-c', each])]);
  await writeFile(
    join(home.folder, 'data/pg_hba.conf'),
    'hostssl all all 127.0.0.1/32 scram-sha-256\n',
  );
  await psql(server.url, ['-c', 'SELECT pg_reload_conf()']);
  const address = `localhost:${new URL(server.url).port}`;
  return { address, psql, administrator: `postgres://administrator:test@${address}/postgres` };
}

/** The trial overlay's broker, with a further listener that asks for TLS and a login. */
export async function startManagedKafka(workshop: Workshop, certificates: Certificates) {
  const { storage, server } = await kafkaSource().obtain(() => undefined);
  const [plain, controller, secure] = [await freePort(), await freePort(), await freePort()];
  const keystore = workshop.path('kafka.pem');
  const pems = [certificates.key, certificates.certificate].map((file) => readFile(file, 'utf8'));
  await writeFile(keystore, (await Promise.all(pems)).join(''));

  const { username, password } = KAFKA_LOGIN;
  const jaas = (mechanism: string, module: string) =>
    `listener.name.sasl_ssl.${mechanism}.sasl.jaas.config=org.apache.kafka.common.security.${module};`;
  const trial = rewritten(await readFile(join(KUBERNETES, 'trial/kafka.properties'), 'utf8'), {
    '//:9092': `//127.0.0.1:${plain},SASL_SSL://127.0.0.1:${secure}`,
    '//kafka:9092': `//127.0.0.1:${plain},SASL_SSL://localhost:${secure}`,
    'localhost:9093': `127.0.0.1:${controller}`,
    '/var/lib/kafka': workshop.path('kafka'),
  });
  const file = workshop.path('kafka.properties');
  const lines = [
    ...[trial, 'ssl.keystore.type=PEM', `ssl.keystore.location=${keystore}`],
    'listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL',
    'sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
    jaas('plain', `plain.PlainLoginModule required user_${username}="${password}"`),
    jaas('scram-sha-256', 'scram.ScramLoginModule required'),
    jaas('scram-sha-512', 'scram.ScramLoginModule required'),
  ];
  await writeFile(file, lines.join('\n'));
  await execa(storage.command, [
    ...[...storage.args, 'format', '--cluster-id=cmFpbGhlYWQtdHJpYWwtMQ', '--config', file],
    ...[256, 512].map(
      (bits) => `--add-scram=SCRAM-SHA-${bits}=[name=${username},password=${password}]`,
    ),
  ]);

  const brokers = [`127.0.0.1:${plain}`];
  const admin = new Kafka({ brokers, logLevel: logLevel.NOTHING, retry: { retries: 0 } }).admin();
  await workshop.start({
    ...server,
    name: 'kafka',
    args: [...server.args, file],
    stopSignal: 'SIGKILL',
    isReady: async () => {
      await admin.connect();
      return (await admin.describeCluster()).brokers.length > 0;
    },
  });
  workshop.keep({ stop: () => admin.disconnect() });
  return { address: `localhost:${secure}`, admin };
}
