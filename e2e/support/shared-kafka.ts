import type { Servers } from '#stack';

function refuse(): never {
  throw new Error('Every test file shares this Kafka. To stop it, start with { ownKafka: true }');
}

/** The broker of Jest's global set-up: an address, with no hold on the process. */
export function sharedKafka() {
  const kafka = {
    name: 'Kafka',
    broker: process.env.TEST_KAFKA_BROKER!,
    stop: refuse,
    kill: refuse,
    restart: refuse,
    get pid() {
      return refuse();
    },
  };
  return kafka as unknown as Servers['kafka'];
}
