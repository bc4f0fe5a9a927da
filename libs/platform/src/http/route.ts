import {
  applyDecorators,
  createParamDecorator,
  Header,
  HttpCode,
  RequestMapping,
  RequestMethod,
  type ExecutionContext,
} from '@nestjs/common';
import type { Endpoint, InputOf, OutputOf } from '#contracts';
import { logStaffWrites } from './action-log.js';
import { readInput, type RawRequest } from './read-input.js';

type Answer<E> = E extends { response: object }
  ? OutputOf<E> | Promise<OutputOf<E>>
  : Promise<void>;

/** Serves an endpoint with a controller method, which gets its validated input as one argument. */
export function Route<E extends Endpoint>(endpoint: E) {
  const Input = createParamDecorator((_: unknown, context: ExecutionContext) =>
    readInput(endpoint, context.getArgByIndex<RawRequest>(0)),
  );
  return <Handler extends (input: InputOf<E>) => Answer<E>>(
    target: object,
    key: string,
    method: TypedPropertyDescriptor<Handler>,
  ): void => {
    // First, since Nest keeps what it knows of a route on the function that it finds here.
    logStaffWrites(endpoint, target, method);
    Input()(target, key, 0);
    applyDecorators(
      RequestMapping({ path: endpoint.url, method: RequestMethod[endpoint.method] }),
      HttpCode(endpoint.status),
      ...(endpoint.produces ? [Header('content-type', `${endpoint.produces}; charset=utf-8`)] : []),
    )(target, key, method);
  };
}
