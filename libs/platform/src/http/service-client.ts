import { Injectable } from '@nestjs/common';
import {
  CALLER_HEADER,
  encodeCall,
  INTERNAL_KEY_HEADER,
  Problem,
  SERVICES,
  type ArgumentsOf,
  type Caller,
  type Cause,
  type Endpoint,
  type OutputOf,
  type ProblemDocument,
  type ServiceName,
} from '#contracts';
import type { Reading } from '../metrics.js';
import { Settings } from '../settings.js';
import { writeCause } from './cause-headers.js';
import { Replica, type ServiceAnswer, type ServiceCall } from './replica.js';

/** Errors that prove a call never reached its replica, so that another may take it. */
const NOT_SENT = new Set(['ECONNREFUSED', 'EOPENBREAKER', 'UND_ERR_CONNECT_TIMEOUT']);
/** After these a call may have had its effect, so only a read is repeated. */
const HUNG_UP = new Set(['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET']);

interface CallOptions {
  caller?: Caller;
  /** The caller's, unless given. */
  cause?: Cause;
  timeoutMs?: number;
}

/** Calls other services, with the internal credential, taking their replicas in turn. */
@Injectable()
export class ServiceClient {
  private readonly replicas = new Map<ServiceName, Replica[]>();

  constructor(private readonly settings: Settings) {
    for (const service of SERVICES) {
      this.replicas.set(
        service,
        settings.serviceUrls[service].map((url) => new Replica(url)),
      );
    }
  }

  /** Throws the service's refusal as a `Problem`, and `unavailable` if it gives no answer. */
  async call<E extends Endpoint>(
    endpoint: E,
    input: ArgumentsOf<E>,
    { caller, cause = caller?.cause, timeoutMs }: CallOptions = {},
  ): Promise<OutputOf<E>> {
    const call = encodeCall(endpoint, input);
    if (caller) call.headers[CALLER_HEADER] = JSON.stringify(caller);
    writeCause(call.headers, cause);
    return outputIn(
      endpoint,
      await this.send(endpoint.service, { ...call, timeoutMs }),
    ) as OutputOf<E>;
  }

  /** Returns whatever the service answers, unparsed. */
  async send(service: ServiceName, call: ServiceCall): Promise<ServiceAnswer> {
    call.headers[INTERNAL_KEY_HEADER] = this.settings.internalKey;
    for (const replica of this.inTurn(service)) {
      try {
        return await replica.send(call);
      } catch (error) {
        const { code = '' } = error as NodeJS.ErrnoException;
        if (!NOT_SENT.has(code) && !(call.method === 'GET' && HUNG_UP.has(code))) break;
      }
    }
    throw unavailable(service);
  }

  breakers(): Reading[] {
    return [...this.replicas].flatMap(([target, replicas]) =>
      replicas.map(({ url, isBreakerOpen }): Reading => [{ target, url }, Number(isBreakerOpen)]),
    );
  }

  async close(): Promise<void> {
    await Promise.all([...this.replicas.values()].flat().map((replica) => replica.close()));
  }

  private inTurn(service: ServiceName): Replica[] {
    const replicas = this.replicas.get(service) ?? [];
    if (replicas.length === 1) return replicas;
    this.replicas.set(service, [...replicas.slice(1), ...replicas.slice(0, 1)]);
    return replicas.sort((one, other) => Number(one.isLeaving) - Number(other.isLeaving));
  }
}

/** Throws the refusal, if the answer is one. */
export function outputIn(endpoint: Endpoint, { status, body }: ServiceAnswer): unknown {
  const text = body.toString();
  if (status >= 400) throw problemIn(text, endpoint.service);
  return endpoint.produces ? text : text ? JSON.parse(text) : undefined;
}

function unavailable(service: ServiceName): Problem {
  return new Problem('unavailable', `The ${service} service is not answering; try again shortly`);
}

function problemIn(text: string, service: ServiceName): Problem {
  // Anything else came from a proxy on the way, not from the service.
  if (!text.startsWith('{"type":"urn:railhead:')) return unavailable(service);
  const { code, detail } = JSON.parse(text) as ProblemDocument;
  return new Problem(code, detail);
}
