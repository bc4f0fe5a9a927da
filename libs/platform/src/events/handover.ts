import { Injectable } from '@nestjs/common';
import { inboxApi, SECOND, type ServiceName, type Topic } from '#contracts';
import { Batcher } from '../batcher.js';
import { ServiceClient } from '../http/service-client.js';

/** Well inside the gateway's own patience, or a silent service would turn a success into a 503. */
const PATIENCE_MS = 4 * SECOND;

/**
 * Gives events straight to the next service's handler, so that users see their own writes even
 * with Kafka down. Their copies in the outbox are the guarantee, so a failure here is no fault.
 */
@Injectable()
export class Handover {
  private readonly batchers = new Map<string, Batcher<unknown, undefined>>();

  constructor(private readonly services: ServiceClient) {}

  async give<Event>(
    service: ServiceName,
    topic: Topic<Event>,
    events: readonly Event[],
  ): Promise<void> {
    const batcher = this.batcherFor(service, topic.name);
    await Promise.allSettled(events.map((event) => batcher.add(event)));
  }

  private batcherFor(service: ServiceName, topic: string): Batcher<unknown, undefined> {
    const key = `${service} ${topic}`;
    let batcher = this.batchers.get(key);
    if (!batcher) {
      const endpoint = inboxApi(service).deliverEvents;
      batcher = new Batcher<unknown, undefined>(async (body) => {
        await this.services.call(endpoint, { params: { topic }, body }, { timeoutMs: PATIENCE_MS });
        return [];
      });
      this.batchers.set(key, batcher);
    }
    return batcher;
  }
}
