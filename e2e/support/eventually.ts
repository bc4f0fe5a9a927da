import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it passes, slowly enough to stay under an account's rate limit. */
export async function eventually<Result>(
  check: () => Result | Promise<Result>,
  timeoutMs = 30_000,
) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(150);
    }
  }
}
