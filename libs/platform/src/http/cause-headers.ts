import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { REQUEST_ID_HEADER, type Cause } from '#contracts';

/** Safe in a header, a log and a grep. Covers UUIDs and the ids that common proxies make. */
const WELL_FORMED_ID = /^\w[\w.:=-]{7,63}$/;

export function writeCause(headers: Record<string, string>, cause: Cause | undefined): void {
  if (!cause) return;
  headers[REQUEST_ID_HEADER] = cause.requestId;
  if (cause.traceparent) headers.traceparent = cause.traceparent;
}

/** For a service, which hears only from the gateway and the other services. */
export function readCause(headers: IncomingHttpHeaders): Cause | undefined {
  const requestId = headers[REQUEST_ID_HEADER];
  if (typeof requestId !== 'string') return undefined;
  return { requestId, traceparent: headers.traceparent as string | undefined };
}

/** For the gateway. A client's trace context is taken only for a tracer, which replaces it. */
export function firstCause(headers: IncomingHttpHeaders, isTracing: boolean): Cause {
  const given = headers[REQUEST_ID_HEADER];
  return {
    requestId: typeof given === 'string' && WELL_FORMED_ID.test(given) ? given : randomUUID(),
    traceparent: isTracing ? (headers.traceparent as string | undefined) : undefined,
  };
}
