import { timingSafeEqual } from 'node:crypto';
import type { onRequestHookHandler } from 'fastify';
import { INTERNAL_KEY_HEADER, Problem } from '#contracts';
import { sendProblem } from './problem-filter.js';

const OPEN_URLS = new Set(['/health/live', '/health/ready', '/metrics']);

/** A service believes the caller header, so it must hear only from holders of the key. */
export function requireInternalKey(keys: string[]): onRequestHookHandler {
  const accepted = keys.map((key) => Buffer.from(key));
  return (request, reply, next) => {
    const given = Buffer.from(String(request.headers[INTERNAL_KEY_HEADER]));
    const holdsKey = accepted.some(
      (key) => given.length === key.length && timingSafeEqual(given, key),
    );
    if (holdsKey || OPEN_URLS.has(request.url)) next();
    else sendProblem(reply, new Problem('unauthenticated', 'The internal credential is wrong'));
  };
}
