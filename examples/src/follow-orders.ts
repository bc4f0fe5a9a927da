// Prints a line for each change to an order. See docs/events.md.
import kafkajs from 'kafkajs';
import { orderChanged } from '#contracts';

const { RAILHEAD_KAFKA_BROKERS = '127.0.0.1:9092', RAILHEAD_NAMESPACE = 'railhead' } = process.env;

// A real consumer stores these in the transaction that stores its own work.
const latestVersions = new Map<string, number>();

function handle(message: string): void {
  const { order, version } = orderChanged.schema.parse(JSON.parse(message));
  // An event may come twice, or after a later one.
  if (version <= (latestVersions.get(order.id) ?? 0)) return;
  latestVersions.set(order.id, version);
  console.log(`Order ${order.id} is ${order.status}`);
}

const kafka = new kafkajs.Kafka({
  brokers: RAILHEAD_KAFKA_BROKERS.split(','),
  logLevel: kafkajs.logLevel.ERROR,
});
// A group of its own: sharing a service's group would take events away from that service.
const consumer = kafka.consumer({ groupId: 'example.follow-orders', maxWaitTimeInMs: 500 });
await consumer.connect();
await consumer.subscribe({
  topic: `${RAILHEAD_NAMESPACE}.${orderChanged.name}`,
  fromBeginning: true,
});
await consumer.run({
  eachMessage: ({ message }) => {
    try {
      handle(String(message.value));
    } catch (error) {
      // Throwing would have Kafka offer the same message for ever.
      console.error(`Skipped the message at offset ${message.offset}: ${String(error)}`);
    }
    return Promise.resolve();
  },
});
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void consumer.disconnect());
