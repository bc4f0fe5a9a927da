import { randomUUID } from 'node:crypto';
import {
  bookingApi,
  encodeCall,
  searchApi,
  type BookingRequest,
  type EncodedCall,
  type Search,
} from '#contracts';

let clients = 0;

/** The benchmark acts as a trusted proxy, so that each client has an address of its own. */
export function nextAddress(): string {
  clients += 1;
  return `10.${(clients >> 16) & 255}.${(clients >> 8) & 255}.${clients & 255}`;
}

export function asHttp({ method, path, headers, body = '' }: EncodedCall, token?: string): string {
  const all = {
    host: 'bench',
    'x-forwarded-for': nextAddress(),
    ...(token && { authorization: `Bearer ${token}` }),
    ...headers,
    ...(body && { 'content-length': String(Buffer.byteLength(body)) }),
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${path} HTTP/1.1\r\n${lines.join('')}\r\n${body.toString()}`;
}

export function bookingRequest(token: string, body: BookingRequest): string {
  return asHttp(encodeCall(bookingApi.book, { body, idempotencyKey: randomUUID() }), token);
}

export function searchRequest(query: Search): string {
  return asHttp(encodeCall(searchApi.searchTrains, { query }));
}
