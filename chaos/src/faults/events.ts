import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';
import type { Admin, Kafka, TopicMessages, TopicPartitionOffset } from 'kafkajs';
import { closeDue, orderChanged, paymentReceived, refundPaid, refundRequested } from '#contracts';
import { MINUTE, replacementHeld, seatsBooked, SECOND, sumOf } from '#contracts';
import { NAMESPACE, withKafka } from '../installation/kafka.js';
import type { Injection } from './fault.js';

const TOPICS = [
  ...[seatsBooked, replacementHeld, orderChanged, closeDue],
  ...[paymentReceived, refundRequested, refundPaid],
].map(({ name }) => `${NAMESPACE}.${name}`);

const REPLAYED_OF_EACH = 300;
const POLL_MS = SECOND / 2;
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
      latest.map(({ topic, messages }) => ({
        topic,
        messages: dice
          .shuffle(messages)
          .filter(({ value }) => !isMalformedOnPurpose(String(value))),
      })),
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
  const starts: TopicPartitionOffset[] = [];
  let expected = 0;
  for (const topic of TOPICS) {
    for (const { partition, high } of await admin.fetchTopicOffsets(topic)) {
      const offset = String(Math.max(0, Number(high) - REPLAYED_OF_EACH));
      starts.push({ topic, partition, offset });
      expected += Number(high) - Number(offset);
    }
  }
  const read: TopicMessages[] = [];
  const consumer = kafka.consumer({ groupId: `chaos-${randomUUID()}`, maxWaitTimeInMs: 100 });
  await consumer.subscribe({ topics: TOPICS });
  await consumer.run({
    eachBatch: ({ batch: { topic, messages } }) => {
      read.push({ topic, messages: messages.map(({ value }) => ({ value })) });
      return Promise.resolve();
    },
  });
  for (const start of starts) consumer.seek(start);
  const giveUp = AbortSignal.timeout(MINUTE);
  do await sleep(POLL_MS, undefined, { signal: giveUp });
  while (sumOf(read, ({ messages }) => messages.length) < expected);
  await consumer.disconnect();
  return read;
}

async function send(kafka: Kafka, batches: TopicMessages[]): Promise<void> {
  const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  await producer.connect();
  for (const batch of batches) await producer.send(batch);
  await producer.disconnect();
}
