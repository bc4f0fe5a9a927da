import type { z } from 'zod';
import type { ServiceName } from '../services.js';
import type { Caller, Role } from './caller.js';
import type { Cause } from './cause.js';
import type { ProblemCode } from './problems.js';

interface EndpointDefinition {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** With `:name` for each parameter. */
  path: string;
  summary: string;
  description?: string;
  /** Any signed-in account when absent. The gateway has no route to an `internal` endpoint. */
  access?: 'public' | 'internal' | readonly Role[];
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** A JSON body. */
  body?: z.ZodType;
  /** A body that the handler reads as bytes: an upload, or a callback whose signature covers it. */
  upload?: { contentType: string; maxBytes: number };
  /** Has the gateway wait as long for the answer as it does after an upload. */
  slow?: true;
  /** Whether the call needs an `Idempotency-Key`. */
  idempotent?: true;
  /** Keeps staff's calls out of the action log: they change nothing, or are a sale's busy path. */
  unlogged?: true;
  /** 200 when absent, or 204 without a `response`. */
  status?: number;
  response?: z.ZodType;
  /** The content type of a `response` that is text other than JSON. */
  produces?: string;
  /**
   * How long the gateway may reuse a successful answer to a public GET. The answer must depend on
   * nothing but the URL and the caller's sales channel.
   */
  cacheMs?: number;
  /**
   * Lets the gateway pass on many calls in one request, where each waits for the slowest. With
   * `by-body`, only calls with the same body share one.
   */
  bundled?: true | 'by-body';
  /** Refusals particular to this call, for the API reference. */
  refusals?: readonly ProblemCode[];
}

/**
 * One HTTP call. The gateway's routes, the services' validation, the clients' types and the
 * OpenAPI document are all derived from these.
 */
export interface Endpoint extends EndpointDefinition {
  service: ServiceName;
  url: string;
  status: number;
}

export type Api<Definitions> = { [Name in keyof Definitions]: Definitions[Name] & Endpoint };

export function defineApi<const Definitions extends Record<string, EndpointDefinition>>(
  service: ServiceName,
  definitions: Definitions,
): Api<Definitions> {
  const entries = Object.entries(definitions).map(([name, definition]) => {
    const url = `${definition.access === 'internal' ? '/internal' : '/api/v1'}${definition.path}`;
    return [name, { status: definition.response ? 200 : 204, ...definition, service, url }];
  });
  return Object.fromEntries(entries) as Api<Definitions>;
}

type Part = 'params' | 'query' | 'body';

/** What a handler receives, validated. */
export type InputOf<E> = {
  [P in Part & keyof E as E[P] extends z.ZodType ? P : never]: z.output<E[P]>;
} & {
  /** The client's network address. Empty when another service calls. */
  address: string;
  cause?: Cause;
} & (E extends { access: 'public' | 'internal' } ? { caller?: Caller } : { caller: Caller }) &
  (E extends { idempotent: true } ? { idempotencyKey: string } : unknown) &
  (E extends { upload: object }
    ? { bytes: Uint8Array; headers: Record<string, string | string[] | undefined> }
    : unknown);

/** What a client sends. */
export type ArgumentsOf<E> = {
  [P in Part & keyof E as E[P] extends z.ZodType ? P : never]: z.input<E[P]>;
} & (E extends { idempotent: true } ? { idempotencyKey: string } : unknown) &
  (E extends { upload: object } ? { bytes: Uint8Array } : unknown);

export type OutputOf<E> = E extends { response: z.ZodType } ? z.output<E['response']> : undefined;

export function routeOf({ method, url }: Endpoint): string {
  return `${method} ${url}`;
}

export interface CallArguments {
  params?: Record<string, string | number>;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  bytes?: Uint8Array;
  idempotencyKey?: string;
}

export interface EncodedCall {
  method: Endpoint['method'];
  path: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

export function encodeCall(endpoint: Endpoint, call: CallArguments): EncodedCall {
  const path = endpoint.url.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(call.params?.[name] ?? ''),
  );
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value !== undefined) query.set(name, String(value));
  }
  const body = call.body === undefined ? call.bytes : JSON.stringify(call.body);
  const headers: Record<string, string> = {};
  if (body) headers['content-type'] = endpoint.upload?.contentType ?? 'application/json';
  if (call.idempotencyKey) headers['idempotency-key'] = JSON.stringify(call.idempotencyKey);
  return {
    method: endpoint.method,
    path: query.size ? `${path}?${query.toString()}` : path,
    headers,
    body,
  };
}
