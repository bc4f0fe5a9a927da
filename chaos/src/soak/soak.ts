import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '#contracts';
import type { Scene } from '../scene.js';
import { runTrial, type Trial } from '../trial.js';
import { readBacklogs, readMemory, type Gauges } from './gauges.js';
import { BACKLOG_NOISE, MEMORY_NOISE, trendsIn, type Trend } from './trends.js';

export const SOAK_PER_SECOND = 20;
const SAMPLE_MS = 10 * SECOND;

export interface Soak extends Trial {
  memoryMb: Trend[];
  backlogs: Trend[];
}

/** The same clients and checks with no faults, while memory and backlogs are sampled. */
export async function runSoak(scene: Scene, seed: number, minutes: number): Promise<Soak> {
  const memory: Gauges[] = [];
  const waiting: Gauges[] = [];
  const trial = await runTrial(scene, seed, async () => {
    for (const end = performance.now() + minutes * MINUTE; performance.now() < end;) {
      await sleep(SAMPLE_MS);
      memory.push(await readMemory(scene.installation));
      waiting.push(await readBacklogs(scene.installation));
    }
  });
  const memoryMb = trendsIn(memory, MEMORY_NOISE);
  const backlogs = trendsIn(waiting, BACKLOG_NOISE);
  for (const { gauge, thirds, isFlat } of [...memoryMb, ...backlogs]) {
    if (!isFlat)
      trial.breaches.push({ rule: 'growing', subject: gauge, detail: thirds.join(', ') });
  }
  return { ...trial, memoryMb, backlogs };
}
