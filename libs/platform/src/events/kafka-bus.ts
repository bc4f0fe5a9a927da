import kafkajs, { type KafkaConfig, type Producer } from 'kafkajs';
import type { ServiceName } from '#contracts';
import type { Log } from '../log.js';
import type { Settings } from '../settings.js';
import { Bus, type Receive, type Subscriber } from './bus.js';
import { kafkaConfig } from './kafka-config.js';
import { KafkaSubscriber } from './kafka-subscriber.js';
import './kafkajs-idle-timer.js';

// Under a broker's default limit of a mebibyte for one batch.
const MAX_SEND_BYTES = 900_000;
const RECORD_OVERHEAD_BYTES = 20;

export class KafkaBus extends Bus {
  private readonly client: KafkaConfig;
  private readonly kafka: kafkajs.Kafka;
  private readonly producer: Producer;
  private readonly knownTopics = new Set<string>();
  private sends = 0;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    super();
    this.client = kafkaConfig(settings);
    this.kafka = new kafkajs.Kafka(this.client);
    this.producer = this.kafka.producer({
      allowAutoTopicCreation: false,
      // A send goes whole to one partition, so that its consumer gets it as one batch.
      createPartitioner:
        () =>
        ({ partitionMetadata }) =>
          this.sends % partitionMetadata.length,
    });
  }

  async publish(topic: string, messages: string[]): Promise<void> {
    const name = `${this.settings.namespace}.${topic}`;
    await this.createTopics([name]);
    await this.producer.connect();
    for (const values of splitBySize(messages)) {
      this.sends += 1;
      await this.producer.send({ topic: name, acks: -1, messages: values });
    }
  }

  subscriber(service: ServiceName, receive: Receive): Subscriber {
    return new KafkaSubscriber({
      client: this.client,
      prefix: `${this.settings.namespace}.`,
      service,
      receive,
      createTopics: (names) => this.createTopics(names),
      log: this.log,
    });
  }

  close(): Promise<void> {
    return this.producer.disconnect();
  }

  /** With the broker's defaults for partitions and replicas. */
  private async createTopics(names: string[]): Promise<void> {
    if (names.every((name) => this.knownTopics.has(name))) return;
    const admin = this.kafka.admin();
    try {
      await admin.connect();
      const existing = await admin.listTopics();
      const topics = names.filter((name) => !existing.includes(name)).map((topic) => ({ topic }));
      if (topics.length > 0) await admin.createTopics({ topics, waitForLeaders: false });
      for (const name of names) this.knownTopics.add(name);
    } finally {
      await admin.disconnect();
    }
  }
}

function* splitBySize(messages: string[]): Generator<{ value: Buffer }[]> {
  let part: { value: Buffer }[] = [];
  let bytes = 0;
  for (const message of messages) {
    const value = Buffer.from(message);
    if (part.length > 0 && bytes + value.length > MAX_SEND_BYTES) {
      yield part;
      part = [];
      bytes = 0;
    }
    part.push({ value });
    bytes += value.length + RECORD_OVERHEAD_BYTES;
  }
  yield part;
}
