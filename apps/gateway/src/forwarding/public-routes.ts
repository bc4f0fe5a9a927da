import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest, RouteOptions } from 'fastify';
import { Clock, ServiceClient, writeCause, type ServiceAnswer } from '#platform';
import { PUBLIC_ROUTES, routeOf, type EncodedCall, type Endpoint } from '#contracts';
import { Admission, type Client } from '../admission/admission.js';
import { LoadShedder } from '../admission/load-shedder.js';
import {
  bodyLimitOf,
  dropIfSlow,
  isLongUpload,
  UPLOAD_TIMEOUT_MS,
} from '../admission/request-bounds.js';
import { Revocations } from '../admission/revocations.js';
import { answerForWebApp, isFromWebApp } from '../web/session-cookie.js';
import { AnswerCache } from './answer-cache.js';
import { Bundler } from './bundler.js';
import { sendAnswer } from './send-answer.js';
import { serviceCallOf, type CallParts } from './service-call.js';

/** Routes each public endpoint on Fastify itself: Nest's pipeline costs too much for each order. */
@Injectable()
export class PublicRoutes {
  constructor(
    private readonly host: HttpAdapterHost,
    private readonly admission: Admission,
    private readonly shedder: LoadShedder,
    private readonly revocations: Revocations,
    private readonly cache: AnswerCache,
    private readonly services: ServiceClient,
    private readonly clock: Clock,
    private readonly bundler: Bundler,
  ) {}

  /** By now Nest has set the error handler, which these routes share. */
  onApplicationBootstrap(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    fastify.decorateRequest('client', null);
    for (const { endpoint } of PUBLIC_ROUTES) fastify.route(this.optionsFor(endpoint));
  }

  /** Another route may borrow an endpoint's admission and bounds, under its own method and URL. */
  optionsFor(
    endpoint: Endpoint,
    { method, url }: Pick<Endpoint, 'method' | 'url'> = endpoint,
  ): RouteOptions {
    // Shedding early writes a problem. A borrower meets the full lane later, and words it itself.
    const shedsEarly = url === endpoint.url;
    const expectsSmallBody = method !== 'GET' && !isLongUpload(endpoint);
    return {
      method,
      url,
      bodyLimit: bodyLimitOf(endpoint),
      onRequest: (request, reply, next) => {
        if (shedsEarly && this.shedder.shed(endpoint, reply)) return;
        if (expectsSmallBody) dropIfSlow(request.raw);
        request.setDecorator('client', this.admission.admit(endpoint, request));
        next();
      },
      handler: (request, reply) => {
        this.forward(endpoint, request)
          .then((answer) => {
            const sent = isFromWebApp(request)
              ? answerForWebApp(endpoint, answer, reply, this.clock.now())
              : answer;
            sendAnswer(reply, sent);
          })
          .catch((error: unknown) => reply.send(error));
      },
    };
  }

  /** For an admitted request. The call is made of that request's own parts unless given others. */
  async forward(
    endpoint: Endpoint,
    request: FastifyRequest,
    parts: CallParts = request,
  ): Promise<ServiceAnswer> {
    const { service, method, access, cacheMs } = endpoint;
    const client = request.getDecorator<Client>('client');
    const call = serviceCallOf(endpoint, parts, client);
    writeCause(call.headers, request.visit?.cause);
    const send = (): Promise<ServiceAnswer> =>
      this.shedder.inLane(endpoint, client.address, () => this.send(endpoint, parts, call));
    if (cacheMs && method === 'GET' && access === 'public') {
      const key = `${client.caller?.channel ?? ''} ${call.path}`;
      return this.cache.get(key, cacheMs, send);
    }
    const answer = await send();
    if (service === 'user' && method !== 'GET' && answer.status < 400) {
      // It may have ended a session. The call has succeeded either way, and the poll tries again.
      await this.revocations.refresh().catch(() => undefined);
    }
    return answer;
  }

  private send(
    endpoint: Endpoint,
    { params, query }: CallParts,
    call: EncodedCall,
  ): Promise<ServiceAnswer> {
    const { service } = endpoint;
    if (endpoint.bundled) {
      const { path: url, headers, body } = call;
      return this.bundler.send(endpoint, {
        route: routeOf(endpoint),
        url,
        params,
        query,
        headers,
        body: body?.toString(),
      });
    }
    return this.services.send(
      service,
      endpoint.slow || isLongUpload(endpoint) ? { ...call, timeoutMs: UPLOAD_TIMEOUT_MS } : call,
    );
  }
}
