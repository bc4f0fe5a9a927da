import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyServerOptions } from 'fastify';
import { MINUTE, Problem } from '#contracts';
import { RequestLog } from '../monitoring/request-log.js';
import { ProblemFilter, sendProblem } from './problem-filter.js';
import { refuseUnreadable } from './refuse-unreadable.js';

/** A Nest application on Fastify that leaves bodies as bytes and answers errors as problems. */
export async function createHttpApplication(
  module: DynamicModule,
  options: Pick<FastifyServerOptions, 'bodyLimit' | 'trustProxy' | 'requestTimeout'>,
): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    ...options,
    keepAliveTimeout: MINUTE,
    skipMiddie: true,
    // While draining, finish what is sent on open connections rather than refuse it.
    return503OnClosing: false,
    routerOptions: { maxParamLength: 600 },
    clientErrorHandler: refuseUnreadable,
    frameworkErrors: (_error: unknown, _request: unknown, reply: FastifyReply) =>
      sendProblem(reply, new Problem('invalid_request', 'The URL is malformed')),
  });
  const fastify = adapter.getInstance();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body, done) => done(null, body));

  const application = await NestFactory.create<NestFastifyApplication>(module, adapter, {
    logger: false,
    bodyParser: false,
    abortOnError: false,
  });
  application.useGlobalFilters(new ProblemFilter(application.get(RequestLog)));
  return application;
}
