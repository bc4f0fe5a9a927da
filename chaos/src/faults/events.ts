import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs, { type Admin, type Kafka, type TopicMessages } from 'kafkajs';
import { closeDue, orderChanged, paymentReceived, refundPaid, refundRequested } from '#contracts';
import { replacementHeld, seatsBooked, SECOND } from '#contracts';
import { NAMESPACE, withKafka } from '../installation/kafka.js';
import type { Injection } from './fault.js';

const TOPICS = [
  ...[seatsBooked, replacementHeld, orderChanged, closeDue],
  ...[paymentReceived, refundRequested, refundPaid],
].map(({ name }) => `${NAMESPACE}.${name}`);

const REPLAYED_OF_EACH = 300;
const READING_MS = 2 * SECOND;
const MARK = 'malformed-';

const MALFORMATIONS = [
  (mark: string) => `{"cut off": "${mark}`,
  (mark: string) => JSON.stringify({ unknownField: mark }),
  (mark: string) => JSON.stringify([mark]),
  (mark: string) => `\0\uffff${mark}`,
];

/** Sends each topic's latest events again, shuffled, so that old ones follow their successors. */
export const replayEvents: Injection = ({ installation }, dice) =>
  withKafka(installation, async (kafka, admin) => {
    const latest = await readLatest(kafka, admin);
    await send(
      kafka,
      latest.map(({ topic, messages }) => ({ topic, messages: dice.shuffle(messages) })),
    );
    return undefined;
  });

export const sendMalformedEvents: Injection = ({ installation, malformedMarks }, dice) =>
  withKafka(installation, async (kafka) => {
    const batches = TOPICS.map((topic) => {
      const mark = MARK + randomUUID();
      malformedMarks.push(mark);
      return { topic, messages: [{ value: dice.pick(MALFORMATIONS)(mark) }] };
    });
    await send(kafka, batches);
    return undefined;
  });

export function isMalformedOnPurpose(message: string): boolean {
  return message.includes(MARK);
}

async function readLatest(kafka: Kafka, admin: Admin): Promise<TopicMessages[]> {
  const groupId = `chaos-${randomUUID()}`;
  for (const topic of TOPICS) {
    const partitions = (await admin.fetchTopicOffsets(topic)).map(({ partition, high }) => ({
      partition,
      offset: String(Math.max(0, Number(high) - REPLAYED_OF_EACH)),
    }));
    await admin.setOffsets({ groupId, topic, partitions });
  }
  const read: TopicMessages[] = [];
  const consumer = kafka.consumer({ groupId, maxWaitTimeInMs: 100 });
  await consumer.subscribe({ topics: TOPICS });
  await consumer.run({
    eachBatch: ({ batch: { topic, messages } }) => {
      const wellFormed = messages.filter(({ value }) => !isMalformedOnPurpose(String(value)));
      read.push({ topic, messages: wellFormed.map(({ value }) => ({ value })) });
      return Promise.resolve();
    },
  });
  await sleep(READING_MS);
  await consumer.disconnect();
  if (read.length === 0) throw new Error('Kafka gave no events to replay');
  return read;
}

async function send(kafka: Kafka, batches: TopicMessages[]): Promise<void> {
  const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  await producer.connect();
  for (const batch of batches) await producer.send(batch);
  await producer.disconnect();
}
