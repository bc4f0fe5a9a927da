import type { FastifyRequest } from 'fastify';
import {
  accountApi,
  encodeCall,
  type ArgumentsOf,
  type CallArguments,
  type Endpoint,
  type OperatorSettings,
  type OutputOf,
} from '#contracts';
import { outputIn, type Clock, type CurrentOperator } from '#platform';
import type { Admission } from '../admission/admission.js';
import type { PublicRoutes } from '../forwarding/public-routes.js';

export interface Gateway {
  admission: Admission;
  routes: PublicRoutes;
  operator: CurrentOperator;
  clock: Clock;
}

/** All that a translation can do: make the calls that its client could have made itself. */
export class Exchange {
  constructor(
    private readonly gateway: Gateway,
    private readonly request: FastifyRequest,
  ) {}

  get bytes(): Uint8Array {
    return (this.request.body as Buffer | undefined) ?? new Uint8Array();
  }

  now(): number {
    return this.gateway.clock.now();
  }

  operator(): Promise<OperatorSettings> {
    return this.gateway.operator.get();
  }

  /** Throws the refusal. */
  async call<E extends Endpoint>(endpoint: E, input: ArgumentsOf<E>): Promise<OutputOf<E>> {
    if (endpoint.access === 'internal') throw new Error(`${endpoint.url} is not for clients`);
    const { params, query }: CallArguments = input;
    const { path: url, headers, body } = encodeCall(endpoint, input);
    const parts = { url, params, query, headers, body };
    const answer = await this.gateway.routes.forward(endpoint, this.request, parts);
    return outputIn(endpoint, answer) as OutputOf<E>;
  }

  /** Admits the request again, with this header. Throws unless its token is live. */
  signIn(authorization: string): void {
    const { request, gateway } = this;
    request.headers.authorization = authorization;
    request.setDecorator('client', gateway.admission.admit(accountApi.getProfile, request));
  }
}
