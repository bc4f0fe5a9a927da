import { Server } from '@nestjs/microservices';
import { Problem, type ServiceName } from '#contracts';
import { Bus, type Position, type Receive, type Subscriber } from './bus.js';

class LocalSubscriber extends Server {
  private listening = false;

  constructor(private readonly receive: Receive) {
    super();
  }

  listen(ready: () => void): void {
    this.listening = true;
    ready();
  }

  close(): void {
    this.listening = false;
  }

  async offer(topic: string, messages: Buffer[]): Promise<void> {
    if (!this.getHandlerByPattern(topic)) return;
    if (!this.listening) throw new Problem('unavailable');
    await this.receive(topic, messages.map(String));
  }

  lag(): Promise<Map<string, number>> {
    return Promise.resolve(new Map<string, number>());
  }

  on(): void {
    // There is no connection whose state could change.
  }

  unwrap(): never {
    throw new Error('The local bus has no client');
  }
}

/** The standalone bus. It stores nothing: events stay in the outbox until they are handled. */
export class LocalBus extends Bus {
  private readonly subscribers = new Map<ServiceName, LocalSubscriber>();
  private opened = false;

  /** Call once every service has subscribed, or events for a late starter would be dropped. */
  open(): void {
    this.opened = true;
  }

  async publish(topic: string, messages: Buffer[]): Promise<Position[]> {
    if (!this.opened) throw new Problem('unavailable');
    await Promise.all([...this.subscribers.values()].map((each) => each.offer(topic, messages)));
    return [];
  }

  reached(positions: Position[]): Promise<Set<Position>> {
    return Promise.resolve(new Set(positions));
  }

  lost(): Promise<Set<Position>> {
    return Promise.resolve(new Set<Position>());
  }

  subscriber(service: ServiceName, receive: Receive): Subscriber {
    const subscriber = new LocalSubscriber(receive);
    this.subscribers.set(service, subscriber);
    return subscriber;
  }

  close(): Promise<void> {
    this.opened = false;
    return Promise.resolve();
  }
}
