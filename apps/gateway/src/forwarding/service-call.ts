import type { FastifyRequest } from 'fastify';
import {
  ADDRESS_HEADER,
  CALLER_HEADER,
  Problem,
  type EncodedCall,
  type Endpoint,
} from '#contracts';
import type { Client } from '../admission/admission.js';

const HEADERS = ['content-type', 'idempotency-key'];
/** A payment provider signs its callback in a header. */
const UPLOAD_HEADERS = [...HEADERS, 'stripe-signature'];

// A service hangs up on a head that is too large, and that would count against its breaker.
const MAX_URL_LENGTH = 4096;
const MAX_HEADER_LENGTH = 1024;

/** Empty, or one that a proxy on the way might resolve to another path. */
const NAMES_NOTHING = /^\.{0,2}$/;

export type CallParts = Pick<FastifyRequest, 'url' | 'params' | 'query' | 'headers' | 'body'>;

/** Built afresh from the endpoint, so that a client chooses only the values in it. */
export function serviceCallOf(
  endpoint: Endpoint,
  request: CallParts,
  { address, caller }: Client,
): EncodedCall {
  const headers: Record<string, string> = { [ADDRESS_HEADER]: address };
  if (caller) headers[CALLER_HEADER] = JSON.stringify(caller);
  for (const name of endpoint.upload ? UPLOAD_HEADERS : HEADERS) {
    const value = request.headers[name];
    if (typeof value === 'string') headers[name] = bounded(name, value, MAX_HEADER_LENGTH);
  }
  const path = pathOf(endpoint, request.params as Record<string, string>) + queryOf(request.url);
  return {
    method: endpoint.method,
    path: bounded('The URL', path, MAX_URL_LENGTH),
    headers,
    body: request.body as Buffer | undefined,
  };
}

function pathOf({ url }: Endpoint, params: Record<string, string>): string {
  return url.replace(/:(\w+)/g, (_, name: string) => {
    const value = params[name] ?? '';
    if (NAMES_NOTHING.test(value)) throw new Problem('not_found');
    return encodeURIComponent(value);
  });
}

function queryOf(url: string): string {
  const start = url.indexOf('?');
  return start < 0 ? '' : url.slice(start);
}

function bounded(name: string, text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  throw new Problem('invalid_request', `${name} is longer than ${maxLength} characters`);
}
