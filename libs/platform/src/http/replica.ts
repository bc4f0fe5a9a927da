import type { IncomingHttpHeaders } from 'node:http';
import CircuitBreaker from 'opossum';
import { Pool } from 'undici';
import { SECOND, type EncodedCall } from '#contracts';
import { LEAVING_HEADER } from './drain.js';

export interface ServiceCall extends EncodedCall {
  timeoutMs?: number;
}

export interface ServiceAnswer {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

const DEFAULT_TIMEOUT_MS = 15 * SECOND;
/** Shorter than a stopping replica's notice, so that it is never the one to close a connection. */
const IDLE_MS = 2 * SECOND;
/** A load balancer picks a replica for each connection, so a new replica needs new connections. */
const CONNECTION_LIFETIME_MS = 5 * SECOND;

/**
 * One address of a service: keep-alive connections behind a breaker. Only a call that gets no
 * answer counts against the breaker, so no refusal can trip it.
 */
export class Replica {
  private readonly connections: Pool;
  private readonly breaker: CircuitBreaker<[ServiceCall], ServiceAnswer>;
  private leavingUntil = 0;

  constructor(readonly url: string) {
    this.connections = new Pool(url, {
      connectTimeout: 2 * SECOND,
      keepAliveTimeout: IDLE_MS,
      keepAliveMaxTimeout: IDLE_MS,
      clientTtl: CONNECTION_LIFETIME_MS,
    });
    this.breaker = new CircuitBreaker((call: ServiceCall) => this.dispatch(call), {
      timeout: false,
      volumeThreshold: 10,
      resetTimeout: SECOND,
      rollingPercentilesEnabled: false,
      enableSnapshots: false,
    });
  }

  get isBreakerOpen(): boolean {
    return this.breaker.opened;
  }

  /** Whether it has given notice. A connection made just as it stops listening would be reset. */
  get isLeaving(): boolean {
    return performance.now() < this.leavingUntil;
  }

  send(call: ServiceCall): Promise<ServiceAnswer> {
    return this.breaker.fire(call);
  }

  close(): Promise<void> {
    this.breaker.shutdown();
    return this.connections.destroy();
  }

  /** undici's lowest level: its response streams cost more than the rest of a call. */
  private dispatch({
    timeoutMs = DEFAULT_TIMEOUT_MS,
    ...request
  }: ServiceCall): Promise<ServiceAnswer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let head: Omit<ServiceAnswer, 'body'>;
      this.connections.dispatch(
        { ...request, headersTimeout: timeoutMs, bodyTimeout: timeoutMs },
        {
          onRequestStart: () => undefined,
          onResponseStart: (_, status, headers) => {
            head = { status, headers };
            const leftMs = headers[LEAVING_HEADER];
            if (leftMs) this.leavingUntil = performance.now() + Number(leftMs) + SECOND;
          },
          onResponseData: (_, chunk) => chunks.push(chunk),
          onResponseEnd: () => resolve({ ...head, body: Buffer.concat(chunks) }),
          onResponseError: (_, error) => reject(error),
        },
      );
    });
  }
}
