import kafkajs, { type KafkaConfig, type Producer } from 'kafkajs';
import { SERVICES, TOPICS_CONSUMED, type ServiceName } from '#contracts';
import type { Log } from '../log.js';
import type { Settings } from '../settings.js';
import { Bus, type Position, type Receive, type Subscriber } from './bus.js';
import { kafkaConfig } from './kafka-config.js';
import { KafkaProgress } from './kafka-progress.js';
import { KafkaSubscriber } from './kafka-subscriber.js';
import './kafkajs-idle-timer.js';

// Under a broker's default limit of a mebibyte for one batch.
const MAX_SEND_BYTES = 900_000;
const RECORD_OVERHEAD_BYTES = 20;

export class KafkaBus extends Bus {
  private readonly progress: KafkaProgress;
  private readonly client: KafkaConfig;
  private readonly kafka: kafkajs.Kafka;
  private readonly producer: Producer;
  private readonly usedTopics = new Set<string>();
  private areTopicsInDoubt = false;
  private sends = 0;

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {
    super();
    this.client = kafkaConfig(settings);
    this.kafka = new kafkajs.Kafka(this.client);
    this.progress = new KafkaProgress(this.kafka, `${settings.namespace}.`);
    this.producer = this.kafka.producer({
      allowAutoTopicCreation: false,
      // A send goes whole to one partition, so that its consumer gets it as one batch.
      createPartitioner:
        () =>
        ({ partitionMetadata }) =>
          this.sends % partitionMetadata.length,
    });
  }

  async publish(topic: string, messages: Buffer[]): Promise<Position[]> {
    try {
      return await this.send(topic, messages);
    } catch (error) {
      // Kafka may come back without its data.
      this.areTopicsInDoubt = true;
      throw error;
    }
  }

  reached(positions: Position[]): Promise<Set<Position>> {
    return this.progress.reached(positions);
  }

  lost(positions: Position[]): Promise<Set<Position>> {
    return this.progress.lost(positions);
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

  async close(): Promise<void> {
    await Promise.all([this.producer.disconnect(), this.progress.close()]);
  }

  private async send(topic: string, messages: Buffer[]): Promise<Position[]> {
    const name = `${this.settings.namespace}.${topic}`;
    if (this.areTopicsInDoubt || !this.usedTopics.has(name)) await this.createTopics([name]);
    await this.producer.connect();
    const consumers = SERVICES.filter((service) => TOPICS_CONSUMED[service].includes(topic));
    const positions: Position[] = [];
    for (const values of splitBySize(messages)) {
      this.sends += 1;
      const stored = await this.producer.send({ topic: name, acks: -1, messages: values });
      for (const { partition, baseOffset } of stored) {
        const offset = Number(baseOffset) + values.length;
        positions.push(...consumers.map((service) => ({ service, topic, partition, offset })));
      }
    }
    return positions;
  }

  /**
   * With the broker's defaults for partitions and replicas. Topics used before are checked too,
   * since kafkajs sends to none while one of them is missing.
   */
  private async createTopics(added: string[]): Promise<void> {
    const names = [...new Set([...this.usedTopics, ...added])];
    const admin = this.kafka.admin();
    try {
      await admin.connect();
      const existing = await admin.listTopics();
      const topics = names.filter((name) => !existing.includes(name)).map((topic) => ({ topic }));
      if (topics.length > 0) await admin.createTopics({ topics, waitForLeaders: false });
      for (const name of names) this.usedTopics.add(name);
      this.areTopicsInDoubt = false;
    } finally {
      await admin.disconnect();
    }
  }
}

function* splitBySize(messages: Buffer[]): Generator<{ value: Buffer }[]> {
  let part: { value: Buffer }[] = [];
  let bytes = 0;
  for (const value of messages) {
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
