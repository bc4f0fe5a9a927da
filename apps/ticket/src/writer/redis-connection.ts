import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Log, Settings } from '#platform';
import { createRedisClient, type RedisClient } from './redis-client.js';

/** Redis only saves work, so nothing waits for it: while it is away, sales go on without. */
@Injectable()
export class RedisConnection implements OnModuleInit, OnApplicationShutdown {
  /** Absent in standalone, where one process owns every pool. */
  readonly client: RedisClient | undefined;
  readonly prefix: string;

  constructor(settings: Settings, log: Log) {
    this.prefix = settings.namespace;
    this.client = createRedisClient(settings);
    if (!this.client) return;
    let reported = false;
    this.client.on('ready', () => (reported = false));
    this.client.on('error', (error) => {
      if (!reported) log.warn('Lost Redis; selling without it', error);
      reported = true;
    });
  }

  get isReady(): boolean {
    return this.client?.status === 'ready';
  }

  async onModuleInit(): Promise<void> {
    await this.client?.connect().catch(() => undefined);
  }

  onApplicationShutdown(): void {
    this.client?.disconnect();
  }
}
