const STORED = 'railhead.unanswered';

/**
 * Sends a request under a key that lasts until it succeeds, across reloads, so that sending the
 * same request again can only repeat its answer.
 */
export async function once<Result>(
  request: unknown,
  send: (idempotencyKey: string) => Promise<Result>,
): Promise<Result> {
  const slot = `${STORED} ${JSON.stringify(request)}`;
  // crypto.randomUUID is missing on a page served over plain HTTP.
  const key = sessionStorage.getItem(slot) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  sessionStorage.setItem(slot, key);
  const result = await send(key);
  sessionStorage.removeItem(slot);
  return result;
}
