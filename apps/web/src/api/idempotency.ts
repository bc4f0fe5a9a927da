import { codeOf, type RefusalCode } from './client.js';

const STORED = 'railhead.unanswered';

/** None of these says whether the request, or an earlier try at it, was carried out. */
const UNCERTAIN = new Set<RefusalCode>([
  'offline',
  'unavailable',
  'internal_error',
  'idempotency_key_in_use',
  'rate_limited',
  'overloaded',
  'unauthenticated',
]);

/**
 * Sends a request under a key that lasts, across reloads, until its outcome is known. Sending it
 * again meanwhile can only repeat its answer. If what that answer names has lapsed since, the
 * request is made anew.
 */
export async function once<Result>(
  request: unknown,
  send: (idempotencyKey: string) => Promise<Result>,
  hasLapsed?: (repeated: Result) => boolean | Promise<boolean>,
): Promise<Result> {
  const slot = `${STORED} ${JSON.stringify(request)}`;
  const kept = sessionStorage.getItem(slot);
  // crypto.randomUUID is missing on a page served over plain HTTP.
  const key = kept ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  sessionStorage.setItem(slot, key);
  try {
    const result = await send(key);
    const isSpent = kept !== null && (await hasLapsed?.(result));
    sessionStorage.removeItem(slot);
    if (!isSpent) return result;
  } catch (error) {
    if (!UNCERTAIN.has(codeOf(error))) sessionStorage.removeItem(slot);
    throw error;
  }
  return once(request, send);
}
