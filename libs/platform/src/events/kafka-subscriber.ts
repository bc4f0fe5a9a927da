import { setTimeout as sleep } from 'node:timers/promises';
import { ServerKafka } from '@nestjs/microservices';
import type { Consumer, EachBatchPayload, KafkaConfig } from 'kafkajs';
import { SECOND, TOPICS_CONSUMED, type ServiceName } from '#contracts';
import { Background } from '../background.js';
import type { Log } from '../log.js';
import type { Receive } from './bus.js';
import { lagOf } from './kafka-lag.js';

interface Subscription {
  client: KafkaConfig;
  prefix: string;
  service: ServiceName;
  receive: Receive;
  createTopics: (names: string[]) => Promise<void>;
  log: Log;
}

/**
 * Nest's Kafka transport, changed in two ways: handlers get whole batches, and the connection is
 * made and remade in the background, so that a service starts and sells while Kafka is down.
 */
export class KafkaSubscriber extends ServerKafka {
  private readonly background: Background;
  private consuming = false;

  constructor(private readonly subscription: Subscription) {
    super({
      client: subscription.client,
      postfixId: '',
      consumer: {
        groupId: subscription.prefix + subscription.service,
        sessionTimeout: 6 * SECOND,
        rebalanceTimeout: 6 * SECOND,
        heartbeatInterval: SECOND,
        maxWaitTimeInMs: 500,
        allowAutoTopicCreation: false,
        retry: { ...subscription.client.retry, restartOnFailure: () => Promise.resolve(false) },
      },
    });
    this.background = new Background(subscription.log);
  }

  override listen(ready: () => void): Promise<void> {
    const { service } = this.subscription;
    const handled = [...this.messageHandlers.keys()].sort().join();
    if (handled !== [...TOPICS_CONSUMED[service]].sort().join()) {
      throw new Error(`TOPICS_CONSUMED must list what the ${service} service handles: ${handled}`);
    }
    this.background.every(250, 'consume from Kafka', () => this.keepConsuming());
    ready();
    return Promise.resolve();
  }

  override async close(): Promise<void> {
    await this.background.stop();
    await super.close();
  }

  override async bindEvents(consumer: Consumer): Promise<void> {
    const { prefix, createTopics } = this.subscription;
    const topics = [...this.messageHandlers.keys()].map((topic) => prefix + topic);
    await createTopics(topics);
    await consumer.subscribe({ topics, fromBeginning: true });
    this.consuming = true;
    consumer.on(consumer.events.CRASH, ({ payload }) => {
      if (this.consuming) this.subscription.log.warn('Lost Kafka; reconnecting', payload.error);
      this.consuming = false;
    });
    await consumer.run({
      eachBatchAutoResolve: false,
      partitionsConsumedConcurrently: topics.length,
      eachBatch: (payload) => this.consume(payload),
    });
  }

  /** Nothing is known while Kafka is out of reach. */
  async lag(): Promise<Map<string, number>> {
    const { prefix, service } = this.subscription;
    const lags = new Map<string, number>();
    if (!this.consuming || !this.client) return lags;
    const admin = this.client.admin();
    try {
      await admin.connect();
      for (const topic of this.messageHandlers.keys()) {
        lags.set(topic, await lagOf(admin, prefix + service, prefix + topic));
      }
      return lags;
    } finally {
      await admin.disconnect();
    }
  }

  private async keepConsuming(): Promise<void> {
    if (this.consuming) return;
    await super.close();
    try {
      this.client = await this.createClient();
      await this.start(() => undefined);
    } catch (error) {
      this.consuming = false;
      throw error;
    }
  }

  /** A batch that is left unresolved is fetched again. */
  private async consume(payload: EachBatchPayload): Promise<void> {
    const { batch } = payload;
    const { prefix, receive, log } = this.subscription;
    const heartbeats = setInterval(() => void payload.heartbeat().catch(() => undefined), SECOND);
    try {
      const messages = batch.messages.map(({ value }) => value?.toString() ?? '');
      await receive(batch.topic.slice(prefix.length), messages);
      payload.resolveOffset(batch.lastOffset());
    } catch (error) {
      log.warn(`Could not handle ${batch.topic}; retrying`, error);
      await sleep(SECOND);
    } finally {
      clearInterval(heartbeats);
    }
  }
}
