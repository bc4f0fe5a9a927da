import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest, RouteOptions } from 'fastify';
import { checkUrl, Clock, CurrentOperator, parseJson, RequestLog, validate } from '#platform';
import { Admission } from '../admission/admission.js';
import { PublicRoutes } from '../forwarding/public-routes.js';
import { ACCOUNTS } from './accounts.js';
import { sendData, sendFailure } from './envelope.js';
import { Exchange, type Gateway } from './exchange.js';
import { ORDERS } from './orders.js';
import { PASSENGERS } from './passengers.js';
import { PAYMENTS } from './payments.js';
import { SALES } from './sales.js';
import { SESSIONS } from './sessions.js';
import { TIMETABLE } from './timetable.js';
import type { Translation } from './translation.js';

export const TRANSLATIONS = [
  SESSIONS,
  ACCOUNTS,
  PASSENGERS,
  TIMETABLE,
  SALES,
  ORDERS,
  PAYMENTS,
].flat();

/** Serves the public API of nageoffer/12306, for the clients that were written for it. */
@Injectable()
export class Index12306Routes {
  private readonly gateway: Gateway;

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly requests: RequestLog,
    admission: Admission,
    routes: PublicRoutes,
    operator: CurrentOperator,
    clock: Clock,
  ) {
    this.gateway = { admission, routes, operator, clock };
  }

  onApplicationBootstrap(): void {
    const fastify = this.host.httpAdapter.getInstance<FastifyInstance>();
    for (const each of TRANSLATIONS) fastify.route(this.optionsFor(each));
  }

  private optionsFor(translation: Translation): RouteOptions {
    const { admitAs } = translation;
    return {
      ...this.gateway.routes.optionsFor(admitAs, translation),
      handler: async (request, reply) => {
        const exchange = new Exchange(this.gateway, request);
        const data = await translation.answer(inputOf(translation, request), exchange);
        if (admitAs.produces) reply.type(admitAs.produces).send(data);
        else sendData(reply, data);
        return reply;
      },
      errorHandler: (error, request, reply) => {
        sendFailure(reply, this.requests.report(error, request.visit), translation);
      },
    };
  }
}

function inputOf({ method, input }: Translation, { url, query, body }: FastifyRequest): unknown {
  if (!input) return undefined;
  checkUrl(url);
  return validate(
    input,
    method === 'GET' ? query : parseJson((body as Buffer | undefined)?.toString() ?? ''),
  );
}
