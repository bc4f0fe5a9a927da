import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#contracts';
import type { Callbacks } from '../clients/checkouts.js';
import type { Injection } from './fault.js';

const TROUBLE_MS = 4 * SECOND;

/** First it pays refunds and loses the answers; then it leaves calls to time out. */
export const timeOutProvider: Injection = async ({ installation: { provider } }) => {
  for (const health of ['forgetful', 'silent'] as const) {
    provider.health = health;
    await sleep(TROUBLE_MS);
  }
  provider.health = 'well';
  return undefined;
};

export function callBack(callbacks: Callbacks): Injection {
  return async ({ checkouts }) => {
    checkouts.callbacks = callbacks;
    await sleep(TROUBLE_MS);
    checkouts.callbacks = 'prompt';
    return undefined;
  };
}
