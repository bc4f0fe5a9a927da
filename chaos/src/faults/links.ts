import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#contracts';
import type { Trouble } from '../installation/link.js';
import type { Scene } from '../scene.js';
import type { Injection } from './fault.js';

const TROUBLE_MS = 5 * SECOND;
const LONGEST_DELAY_MS = SECOND;

/** The replica does the work. Its caller hears nothing, and then loses the connection. */
export const loseReplies: Injection = (scene, dice) =>
  troubleLinks(scene, (isReply) =>
    isReply && dice.chance(15)
      ? { delayMs: dice.between(0, LONGEST_DELAY_MS), isLost: true }
      : undefined,
  );

/** Uneven delays, so that calls overtake each other. */
export const slowLinks: Injection = (scene, dice) =>
  troubleLinks(scene, () => ({
    delayMs: dice.between(0, dice.chance(10) ? LONGEST_DELAY_MS : LONGEST_DELAY_MS / 10),
  }));

async function troubleLinks({ installation }: Scene, trouble: Trouble): Promise<undefined> {
  const links = installation.parts.flatMap(({ link }) => link ?? []);
  for (const link of links) link.trouble = trouble;
  await sleep(TROUBLE_MS);
  for (const link of links) link.trouble = undefined;
  await sleep(LONGEST_DELAY_MS);
}
