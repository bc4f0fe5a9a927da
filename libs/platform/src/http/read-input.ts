import type { IncomingHttpHeaders } from 'node:http';
import type { z } from 'zod';
import {
  ADDRESS_HEADER,
  CALLER_HEADER,
  Problem,
  type Caller,
  type Cause,
  type Endpoint,
} from '#contracts';
import { compiled } from '../compiled-schemas.js';

interface RawRequest {
  url: string;
  headers: IncomingHttpHeaders;
  params: unknown;
  query: unknown;
  body: unknown;
}

const NO_BYTES = Buffer.alloc(0);
const MAX_FAULTS_SHOWN = 5;
const MAX_DEPTH = 16;
// PostgreSQL can store neither a NUL nor half of a surrogate pair. U+FFFD is what bytes in another
// encoding than UTF-8 are read as, and a name stored so is lost.
const BROKEN_TEXT = /[\0\p{Surrogate}\uFFFD]/u;
const IDEMPOTENCY_KEY = /^(?:"([ !#-[\]-~]{1,255})"|([!#-[\]-~]{1,255}))$/;

/** Validates a request against its endpoint's schemas, giving what `InputOf` describes. */
export function readInput(endpoint: Endpoint, request: RawRequest, cause?: Cause): object {
  const { headers } = request;
  const bytes = (request.body ?? NO_BYTES) as Buffer | string;
  checkUrl(request.url);
  return {
    caller: readCaller(endpoint, headers[CALLER_HEADER], cause),
    cause,
    address: headers[ADDRESS_HEADER] ?? '',
    idempotencyKey: endpoint.idempotent && readIdempotencyKey(headers['idempotency-key']),
    params: endpoint.params && readParams(endpoint.params, request.params),
    query: endpoint.query && validate(endpoint.query, request.query),
    body: endpoint.body && validate(endpoint.body, parseJson(bytes.toString())),
    bytes,
    headers,
  };
}

/** The gateway calls this to refuse early, and the services so as not to depend on it. */
export function checkAccess({ access }: Endpoint, caller: Caller | undefined): void {
  if (access === 'public' || access === 'internal') return;
  if (!caller) throw new Problem('unauthenticated');
  if (access && !access.includes(caller.role)) {
    throw new Problem('forbidden', `This needs the role ${access.join(' or ')}`);
  }
}

function readCaller(endpoint: Endpoint, header: unknown, cause?: Cause): Caller | undefined {
  const caller = typeof header === 'string' ? (JSON.parse(header) as Caller) : undefined;
  checkAccess(endpoint, caller);
  if (caller) caller.cause = cause;
  return caller;
}

/** The IETF draft quotes the key; most clients don't. Both spellings are the same key. */
function readIdempotencyKey(header: unknown): string {
  if (typeof header !== 'string') throw new Problem('idempotency_key_missing');
  const [, quoted, bare] = IDEMPOTENCY_KEY.exec(header) ?? [];
  const key = quoted ?? bare;
  if (key) return key;
  throw new Problem(
    'invalid_request',
    'Idempotency-Key must be 1 to 255 printable ASCII characters',
  );
}

/** A path with a malformed id names nothing. */
function readParams(schema: z.ZodType, params: unknown): unknown {
  const result = schema.safeParse(params);
  if (!result.success) throw new Problem('not_found');
  return result.data;
}

/** Fastify hands on a query that it cannot decode as it is spelt. */
export function checkUrl(url: string): void {
  if (url.includes('%00')) throw new Problem('invalid_request', 'The URL contains a NUL');
  try {
    decodeURIComponent(url);
  } catch {
    throw new Problem('invalid_request', 'The URL is not percent-encoded UTF-8');
  }
}

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text || '{}');
  } catch {
    throw new Problem('invalid_request', 'The body is not JSON');
  }
  checkValue('The body', value, 0);
  return value;
}

function checkValue(name: string, value: unknown, depth: number): void {
  if (typeof value === 'string' && BROKEN_TEXT.test(value)) {
    throw new Problem('invalid_request', `${name}: contains a NUL, or text that is not UTF-8`);
  }
  if (typeof value !== 'object' || value === null) return;
  if (depth === MAX_DEPTH) {
    throw new Problem('invalid_request', `The body is nested more than ${MAX_DEPTH} deep`);
  }
  for (const key in value) checkValue(key, (value as Record<string, unknown>)[key], depth + 1);
}

export function validate<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = compiled(schema).safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, MAX_FAULTS_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new Problem('invalid_request', faults.join('; '));
}
