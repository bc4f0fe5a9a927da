import type { INestApplicationContext } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { REQUEST_ID_HEADER, SECOND, type Problem } from '#contracts';
import { Metrics, SECONDS_BUCKETS } from '../metrics.js';
import { RequestLog, type Visit } from '../monitoring/request-log.js';
import { Tracing } from '../monitoring/tracing.js';
import { firstCause, readCause } from './cause-headers.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Absent for a health probe, and for a URL too broken to route. */
    visit: Visit | undefined;
  }
  interface FastifyInstance {
    /** For a refusal that the gateway writes straight to the socket, which no hook sees. */
    recordRefusal: (visit: Visit | undefined, problem: Problem) => void;
  }
}

function routeIn({ method, routeOptions }: FastifyRequest): string {
  return `${method} ${routeOptions.url ?? 'unknown'}`;
}

function isProbe({ url }: FastifyRequest): boolean {
  return url.startsWith('/health/');
}

// Both end a visit in `onSend`, since `onResponse` misses the client that gave up waiting.

export function watchServiceRequests(
  application: INestApplicationContext,
  fastify: FastifyInstance,
): void {
  const requests = application.get(RequestLog);
  fastify.decorateRequest('visit', undefined);
  fastify.addHook('onRequest', (request, _reply, next) => {
    if (!isProbe(request)) {
      request.visit = requests.begin(routeIn(request), readCause(request.headers));
    }
    next();
  });
  fastify.addHook('onSend', ({ visit }, reply, _payload, next) => {
    if (visit) requests.end(visit, reply.statusCode);
    next();
  });
}

/** Gives each request its id, and times it as its client saw it. */
export function watchPublicRequests(
  application: INestApplicationContext,
  fastify: FastifyInstance,
): void {
  const requests = application.get(RequestLog);
  const isTracing = application.get(Tracing).tracer !== undefined;
  const durations = application
    .get(Metrics)
    .histogram('request_seconds', 'Time to answer', SECONDS_BUCKETS, ['route', 'status']);
  fastify.decorateRequest('visit', undefined);
  fastify.addHook('onRequest', (request, reply, next) => {
    if (!isProbe(request)) {
      const cause = firstCause(request.headers, isTracing);
      request.visit = requests.begin(routeIn(request), cause);
      reply.header(REQUEST_ID_HEADER, cause.requestId);
    }
    next();
  });
  const end = (visit: Visit | undefined, status: number): void => {
    if (!visit) return;
    durations.observe({ route: visit.route, status }, requests.end(visit, status) / SECOND);
  };
  fastify.addHook('onSend', ({ visit }, reply, _payload, next) => {
    end(visit, reply.statusCode);
    next();
  });
  fastify.decorate('recordRefusal', (visit: Visit | undefined, problem: Problem) =>
    end(visit, requests.report(problem, visit).status),
  );
}
