import {
  applyDecorators,
  createParamDecorator,
  Header,
  HttpCode,
  RequestMapping,
  RequestMethod,
  UseFilters,
  type Type,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { routeOf, type Endpoint, type InputOf, type OutputOf } from '#contracts';
import { logStaffWrites } from './action-log.js';
import { RefusalPageFilter, type RefusalPage } from './problem-filter.js';
import { readInput } from './read-input.js';

type Answer<E> = E extends { response: object }
  ? OutputOf<E> | Promise<OutputOf<E>>
  : Promise<void>;

interface BundledRoute {
  endpoint: Endpoint;
  controller: Type<object>;
  handler: (input: object) => unknown;
  refusalPage: RefusalPage | undefined;
}

export const bundledRoutes = new Map<string, BundledRoute>();

/** Serves an endpoint with a controller method, which gets its validated input as one argument. */
export function Route<E extends Endpoint>(endpoint: E, refusalPage?: RefusalPage) {
  const Input = createParamDecorator((_: unknown, context) => {
    const request = context.getArgByIndex<FastifyRequest>(0);
    return readInput(endpoint, request, request.visit?.cause);
  });
  return <Handler extends (input: InputOf<E>) => Answer<E>>(
    target: object,
    key: string,
    method: TypedPropertyDescriptor<Handler>,
  ): void => {
    // First, since Nest keeps what it knows of a route on the function that it finds here.
    logStaffWrites(endpoint, target, method);
    if (endpoint.bundled) {
      const controller = target.constructor as Type<object>;
      const handler = method.value as BundledRoute['handler'];
      bundledRoutes.set(routeOf(endpoint), { endpoint, controller, handler, refusalPage });
    }
    Input()(target, key, 0);
    applyDecorators(
      RequestMapping({ path: endpoint.url, method: RequestMethod[endpoint.method] }),
      HttpCode(endpoint.status),
      ...(endpoint.produces ? [Header('content-type', `${endpoint.produces}; charset=utf-8`)] : []),
      ...(refusalPage ? [UseFilters(new RefusalPageFilter(refusalPage))] : []),
    )(target, key, method);
  };
}
