import kafkajs, { type Admin } from 'kafkajs';
import { SECOND, SERVICES, TOPICS_CONSUMED } from '#contracts';
import type { Settings } from '../settings.js';
import { kafkaConfig } from './kafka-config.js';

/** A new cluster makes and loads its table of groups when it is first asked about one. */
const PATIENCE = { retries: 10, initialRetryTime: 250, maxRetryTime: 3 * SECOND };

/** Moves every service past all that Kafka holds. Refuses while any of them is running. */
export async function skipKafkaToEnd(settings: Settings): Promise<void> {
  const kafka = new kafkajs.Kafka({ ...kafkaConfig(settings), retry: PATIENCE });
  const fullName = (name: string): string => `${settings.namespace}.${name}`;
  const existing = await withAdmin(kafka, async (admin) => {
    await requireStopped(admin, SERVICES.map(fullName));
    return admin.listTopics();
  });
  await Promise.all(
    SERVICES.map(async (service) => {
      const topics = TOPICS_CONSUMED[service].map(fullName);
      for (const topic of topics.filter((name) => existing.includes(name))) {
        // Setting offsets joins the group, which takes a connection of its own.
        await withAdmin(kafka, async (admin) => {
          const partitions = await admin.fetchTopicOffsets(topic);
          await admin.setOffsets({ groupId: fullName(service), topic, partitions });
        });
      }
    }),
  );
}

async function requireStopped(admin: Admin, groupIds: string[]): Promise<void> {
  const { groups } = await admin.describeGroups(groupIds);
  const running = groups.filter(({ members }) => members.length > 0);
  if (running.length === 0) return;
  const names = running.map(({ groupId }) => groupId).join(', ');
  throw new Error(`Stop every service first. These are still reading from Kafka: ${names}`);
}

async function withAdmin<Result>(
  kafka: kafkajs.Kafka,
  work: (admin: Admin) => Promise<Result>,
): Promise<Result> {
  const admin = kafka.admin();
  try {
    await admin.connect();
    return await work(admin);
  } finally {
    await admin.disconnect();
  }
}
