import { Inject, Injectable } from '@nestjs/common';
import { isObservable, lastValueFrom } from 'rxjs';
import { z } from 'zod';
import { Problem, type Cause, type ServiceName, type Topic } from '#contracts';
import { compiled } from '../compiled-schemas.js';
import { isPassingFault } from '../database/faults.js';
import { messageOf } from '../log.js';
import { LogDigest } from '../monitoring/log-digest.js';
import { Tracing } from '../monitoring/tracing.js';
import { SERVICE_NAME } from '../service/service-name.js';
import { Bus, type Subscriber } from './bus.js';
import { DeadLetters } from './dead-letters.js';

const MAX_BATCH_SIZE = 500;

/** Null where a handler's schema has passed over an event. */
type Parsed = { cause?: Cause } | null;

/** The way in for events, whether from the bus, straight from another service, or replayed. */
@Injectable()
export class Inbox {
  readonly subscriber: Subscriber;

  constructor(
    @Inject(SERVICE_NAME) service: ServiceName,
    bus: Bus,
    private readonly deadLetters: DeadLetters,
    private readonly digest: LogDigest,
    private readonly tracing: Tracing,
  ) {
    this.subscriber = bus.subscriber(service, async (topic, messages) => {
      for (let start = 0; start < messages.length; start += MAX_BATCH_SIZE) {
        await this.receive(topic, messages.slice(start, start + MAX_BATCH_SIZE));
      }
    });
  }

  /** `early` events come straight from their sender, ahead of their copies on the bus. */
  async handle(topicName: string, events: unknown[], { early = false } = {}): Promise<void> {
    const handler = this.subscriber.getHandlerByPattern(topicName);
    if (!handler) throw new Problem('not_found', `Nothing here handles ${topicName}`);
    const schema = compiled((handler.extras?.topic as Topic).schema);
    const parsed = events.map((event) => schema.parse(event) as Parsed);
    const startedAt = performance.now();
    await this.traced(topicName, parsed, async () => {
      const outcome: unknown = await handler(parsed);
      if (isObservable(outcome)) await lastValueFrom(outcome, { defaultValue: undefined });
    });
    const elapsedMs = performance.now() - startedAt;
    const message = early ? 'Handled events early' : 'Handled events';
    const heading = { message, topic: topicName } as const;
    for (const event of parsed) {
      if (event) this.digest.add(heading, event.cause?.requestId, elapsedMs);
    }
  }

  async replay(deadLetterId: string): Promise<void> {
    const { topic, message } = await this.deadLetters.find(deadLetterId);
    try {
      await this.handle(topic, [JSON.parse(message)]);
    } catch (error) {
      throw isPassingFault(error) ? error : new Problem('event_unhandled', reasonOf(error));
    }
    await this.deadLetters.remove(deadLetterId);
  }

  /** Gives each event a span in its own request's trace, as the parent of whatever it leads to. */
  private async traced(topic: string, events: Parsed[], work: () => Promise<void>): Promise<void> {
    const { tracer } = this.tracing;
    if (!tracer) return work();
    const steps = events.flatMap((event) => {
      if (!event?.cause) return [];
      const step = tracer.consume(topic, event.cause);
      event.cause = step.cause;
      return step;
    });
    let outcome: 'handled' | 'failed' = 'failed';
    try {
      await work();
      outcome = 'handled';
    } finally {
      for (const step of steps) step.end(outcome);
    }
  }

  /** Halves a failing batch until the message at fault is alone, and sets that one aside. */
  private async receive(topic: string, messages: string[]): Promise<void> {
    try {
      await this.handle(
        topic,
        messages.map((message): unknown => JSON.parse(message)),
      );
    } catch (error) {
      if (isPassingFault(error)) throw error;
      if (messages.length === 1) {
        await this.deadLetters.add(topic, messages.join(), reasonOf(error));
        return;
      }
      const half = messages.length >> 1;
      await this.receive(topic, messages.slice(0, half));
      await this.receive(topic, messages.slice(half));
    }
  }
}

function reasonOf(error: unknown): string {
  const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
  return reason.slice(0, 1000).replaceAll('\0', '');
}
