import { Problem } from '#contracts';
import type { Keyed } from './order-state.js';

/** The earlier success of the same caller with the same Idempotency-Key, if there was one. */
export function findReplay<Request, Earlier extends Keyed<Request>>(
  successes: readonly Earlier[],
  { caller, idempotencyKey, request }: Keyed<Request>,
): Earlier | undefined {
  const earlier = successes.find(
    (each) => each.idempotencyKey === idempotencyKey && each.caller.accountId === caller.accountId,
  );
  if (earlier && JSON.stringify(earlier.request) !== JSON.stringify(request)) {
    throw new Problem('idempotency_key_reused');
  }
  return earlier;
}
