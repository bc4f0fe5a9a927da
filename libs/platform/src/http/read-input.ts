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

export interface RawRequest {
  url: string;
  headers: IncomingHttpHeaders;
  params: unknown;
  query: unknown;
  body: unknown;
}

const NO_BYTES = Buffer.alloc(0);
const MAX_FAULTS_SHOWN = 5;
// PostgreSQL can store neither a NUL nor half of a surrogate pair.
const MAYBE_UNSTORABLE = /\\u(0000|d[89a-f])/i;
const UNSTORABLE = /[\0\p{Surrogate}]/u;
const IDEMPOTENCY_KEY = /^(?:"([ !#-[\]-~]{1,255})"|([!#-[\]-~]{1,255}))$/;

/** Validates a request against its endpoint's schemas, giving what `InputOf` describes. */
export function readInput(endpoint: Endpoint, request: RawRequest, cause?: Cause): object {
  const { headers } = request;
  const bytes = (request.body ?? NO_BYTES) as Buffer | string;
  if (request.url.includes('%00')) throw new Problem('invalid_request', 'The URL contains a NUL');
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

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text || '{}', MAYBE_UNSTORABLE.test(text) ? refuseUnstorable : undefined);
  } catch (error) {
    throw error instanceof Problem ? error : new Problem('invalid_request', 'The body is not JSON');
  }
}

function refuseUnstorable(key: string, value: unknown): unknown {
  if (typeof value !== 'string' || !UNSTORABLE.test(value)) return value;
  throw new Problem('invalid_request', `${key}: contains a NUL or a broken character`);
}

export function validate<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, MAX_FAULTS_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new Problem('invalid_request', faults.join('; '));
}
