// Jest's global set-up for the stack. Starting Kafka is half of what an installation costs, so the
// test files share one broker, each under a namespace of its own.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { startServers } from '#stack';
import { shareBundle } from './bundle.js';

async function startSharedKafka() {
  const folder = mkdtempSync(join(tmpdir(), 'railhead-kafka-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const servers = await startServers({ folder, onProgress: () => undefined });
  globalThis.sharedServers = servers;
  process.env.TEST_KAFKA_BROKER = servers.kafka.broker;
}

export default async function setUpStack() {
  await Promise.all([shareBundle(), startSharedKafka()]);
}
