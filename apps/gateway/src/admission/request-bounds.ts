import type { IncomingMessage } from 'node:http';
import { MINUTE, SECOND, type Endpoint } from '#contracts';

export const BODY_LIMIT = 64 * 1024;
export const HEADERS_TIMEOUT_MS = 10 * SECOND;
/** For a large upload to arrive, and again for its service to answer. */
export const UPLOAD_TIMEOUT_MS = 10 * MINUTE;
const BODY_TIMEOUT_MS = 15 * SECOND;

export function bodyLimitOf({ upload }: Endpoint): number {
  return upload?.maxBytes ?? BODY_LIMIT;
}

/** Anyone can start a public upload, such as a provider's callback, so it gets no extra time. */
export function isLongUpload({ upload, access }: Endpoint): boolean {
  return upload !== undefined && access !== 'public';
}

/** Node has one time-out for all requests, and that one has to allow for uploads. */
export function dropIfSlow(request: IncomingMessage): void {
  const timer = setTimeout(() => request.complete || request.destroy(), BODY_TIMEOUT_MS).unref();
  request.once('close', () => clearTimeout(timer));
}
