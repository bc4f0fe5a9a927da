import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Kafka, logLevel } from 'kafkajs';
import { writePrivate } from '../private-file.js';
import { freePort, LOOPBACK } from '../processes/free-port.js';
import { runToEnd } from '../processes/run-to-end.js';
import { startProcess, type RunningProcess } from '../processes/running-process.js';
import type { Command } from '../processes/tether.js';
import type { KafkaPrograms } from '../programs/kafka-programs.js';
import type { ServerHome } from './server-home.js';

export type KafkaServer = RunningProcess & { readonly broker: string };

// Relative to the broker's folder, whose own name may not survive a properties file or a script.
const SETTINGS_FILE = 'server.properties';
const DATA_FOLDER = 'data';

const SETTINGS = {
  'process.roles': 'broker,controller',
  'node.id': 1,
  'controller.listener.names': 'CONTROLLER',
  'log.dirs': DATA_FOLDER,
  'auto.create.topics.enable': false,

  // With no replica to fall back on, a message is acknowledged only once it is on disk.
  'log.flush.interval.messages': 1,
  'offsets.topic.replication.factor': 1,
  'transaction.state.log.replication.factor': 1,
  'transaction.state.log.min.isr': 1,
  'share.coordinator.state.topic.replication.factor': 1,
  'share.coordinator.state.topic.min.isr': 1,

  'offsets.topic.num.partitions': 1,
  'group.initial.rebalance.delay.ms': 0,
  'metadata.max.idle.interval.ms': 0,
  'num.network.threads': 1,
  'num.io.threads': 4,
  'background.threads': 2,
  'log.cleaner.dedupe.buffer.size': 8 * 1024 * 1024,
};

export async function startKafka(programs: KafkaPrograms, home: ServerHome): Promise<KafkaServer> {
  const broker = `${LOOPBACK}:${await freePort()}`;
  const controller = `${LOOPBACK}:${await freePort()}`;
  await writePrivate(join(home.folder, SETTINGS_FILE), properties(broker, controller));
  await formatOnce(programs.storage, home);
  const running = await startProcess({
    ...programs.server,
    name: 'Kafka',
    args: [...programs.server.args, SETTINGS_FILE],
    cwd: home.folder,
    logFile: home.logFile,
    isReady: () => listsItself(broker),
  });
  return Object.assign(running, { broker });
}

function properties(broker: string, controller: string): string {
  const settings = {
    ...SETTINGS,
    listeners: `PLAINTEXT://${broker},CONTROLLER://${controller}`,
    'advertised.listeners': `PLAINTEXT://${broker}`,
    // A static quorum isn't stored with the data, so its port may differ at each start.
    'controller.quorum.voters': `1@${controller}`,
  };
  return Object.entries(settings)
    .map(([key, value]) => `${key}=${String(value)}\n`)
    .join('');
}

async function formatOnce(storage: Command, { folder, logFile }: ServerHome): Promise<void> {
  if (existsSync(join(folder, DATA_FOLDER, 'meta.properties'))) return;
  const clusterId = randomBytes(16).toString('base64url');
  const args = [...storage.args, 'format', `--cluster-id=${clusterId}`, '--config', SETTINGS_FILE];
  await runToEnd("Formatting Kafka's storage", { ...storage, args, cwd: folder }, logFile);
}

async function listsItself(broker: string): Promise<boolean> {
  const admin = new Kafka({
    brokers: [broker],
    logLevel: logLevel.NOTHING,
    retry: { retries: 0 },
  }).admin();
  try {
    await admin.connect();
    const { brokers } = await admin.describeCluster();
    return brokers.some(({ host, port }) => `${host}:${port}` === broker);
  } finally {
    await admin.disconnect();
  }
}
