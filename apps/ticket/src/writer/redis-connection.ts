import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Redis } from 'ioredis';
import { z } from 'zod';
import { Log, Settings } from '#platform';

/** Redis only saves work, so nothing waits for it: while it is away, sales go on without. */
@Injectable()
export class RedisConnection implements OnModuleInit, OnApplicationShutdown {
  /** Absent in standalone, where one process owns every pool. */
  readonly client: Redis | undefined;
  readonly prefix: string;

  constructor(settings: Settings, log: Log) {
    const url = settings.read({ RAILHEAD_REDIS_URL: z.url().optional() }).RAILHEAD_REDIS_URL;
    this.prefix = settings.namespace;
    if (!url) return;
    this.client = new Redis(url, {
      lazyConnect: true,
      enableAutoPipelining: true,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      commandTimeout: 500,
      // Drops a connection that has gone silent, so that later batches don't each wait on it.
      socketTimeout: 2000,
      retryStrategy: () => 250,
    });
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
