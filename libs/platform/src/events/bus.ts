import type { CustomTransportStrategy, Server } from '@nestjs/microservices';
import type { ServiceName } from '#contracts';

/** Resolves once the messages are dealt with, and rejects if they should be delivered again. */
export type Receive = (topic: string, messages: string[]) => Promise<void>;

export type Subscriber = Pick<Server, 'getHandlerByPattern'> &
  CustomTransportStrategy & {
    /** How many records of each topic the bus holds that the service has yet to handle. */
    lag: () => Promise<Map<string, number>>;
  };

/** How far a service must read before it has handled some messages. */
export interface Position {
  service: ServiceName;
  topic: string;
  partition: number;
  offset: number;
}

/** Carries events between services: Kafka, or a call within the process. */
export abstract class Bus {
  /** Resolves once the bus has the messages, with a position for each service yet to handle them. */
  abstract publish(topic: string, messages: Buffer[]): Promise<Position[]>;

  abstract reached(positions: Position[]): Promise<Set<Position>>;

  /** The positions whose messages the bus no longer holds. */
  abstract lost(positions: Position[]): Promise<Set<Position>>;

  /** The Nest transport that feeds a service's `@OnEvents` handlers, a batch at a time. */
  abstract subscriber(service: ServiceName, receive: Receive): Subscriber;

  abstract close(): Promise<void>;
}
