import kafkajs, { type Admin, type Kafka } from 'kafkajs';
import type { Installation } from './installation.js';

export const NAMESPACE = 'railhead';

export async function withKafka<Result>(
  { stack }: Installation,
  work: (kafka: Kafka, admin: Admin) => Promise<Result>,
): Promise<Result> {
  const brokers = [stack.servers.kafka.broker];
  const kafka = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.NOTHING });
  const admin = kafka.admin();
  await admin.connect();
  return work(kafka, admin).finally(() => admin.disconnect());
}
