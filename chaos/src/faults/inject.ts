import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '#contracts';
import type { Dice } from '../dice.js';
import type { Scene } from '../scene.js';
import { FAULTS, type FaultName } from './catalogue.js';
import { clash, LONG_FAULT, type Schedule } from './schedule.js';

/** A fault that is meant to be alone must not meet the last one's aftermath. */
const BETWEEN_STEPS_MS = 2 * SECOND;
const LONG_FAULT_ALONE_MS = 5 * SECOND;
const LEAST_FOR_A_STEP = 600;

/** Spreads the steps over the operations. The last step begins when those are done. */
export async function injectAll(
  scene: Scene,
  schedule: Schedule,
  operations: number,
  dice: Dice,
): Promise<void> {
  const started: { fault: FaultName; ended: Promise<void> }[] = [];
  const start = (fault: FaultName): Promise<unknown> => {
    const inTheWay = started.filter((other) => clash(fault, other.fault));
    const ended = Promise.all(inTheWay.map((other) => other.ended)).then(() =>
      inject(scene, fault, dice),
    );
    started.push({ fault, ended });
    return fault === LONG_FAULT ? Promise.race([ended, sleep(LONG_FAULT_ALONE_MS)]) : ended;
  };

  const share = Math.ceil(operations / schedule.length);
  for (const [index, step] of schedule.entries()) {
    await sleep(BETWEEN_STEPS_MS);
    await untilDone(scene, share * (index + 1));
    // However long a busy machine takes over a step, it gets no more than its share of the work.
    const next = Math.min(share * (index + 2), operations);
    scene.pacer.quota = Math.max(next, scene.history.operations.length + LEAST_FOR_A_STEP);
    await Promise.all(step.map(start));
  }
  await Promise.all(started.map(({ ended }) => ended));
}

async function untilDone({ history }: Scene, operations: number): Promise<void> {
  const giveUp = AbortSignal.timeout(MINUTE + operations * 100);
  while (history.operations.length < operations) await sleep(100, undefined, { signal: giveUp });
}

async function inject(scene: Scene, fault: FaultName, dice: Dice): Promise<void> {
  const { clock } = scene.installation;
  const from = clock.now();
  const down = await FAULTS[fault].inject(scene, dice);
  scene.history.windows.push({ fault, from, to: clock.now(), down });
}
