import { codeOf, type RefusalCode } from './client.js';

const STORED = 'railhead.unanswered';

/** After one of these, the request may or may not have been carried out. */
const UNCERTAIN = new Set<RefusalCode>([
  'offline',
  'unavailable',
  'internal_error',
  'idempotency_key_in_use',
  'rate_limited',
]);

/**
 * Sends a request under a key that lasts, across reloads, until its outcome is known. Sending it
 * again meanwhile can only repeat its answer.
 */
export async function once<Result>(
  request: unknown,
  send: (idempotencyKey: string) => Promise<Result>,
): Promise<Result> {
  const slot = `${STORED} ${JSON.stringify(request)}`;
  // crypto.randomUUID is missing on a page served over plain HTTP.
  const key = sessionStorage.getItem(slot) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  sessionStorage.setItem(slot, key);
  try {
    const result = await send(key);
    sessionStorage.removeItem(slot);
    return result;
  } catch (error) {
    if (!UNCERTAIN.has(codeOf(error))) sessionStorage.removeItem(slot);
    throw error;
  }
}
