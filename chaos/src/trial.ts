import { groupBy, MINUTE } from '#contracts';
import { judgeAvailability } from './checker/availability.js';
import type { Breach } from './checker/evidence.js';
import { awaitRecovery } from './checker/recovery.js';
import { Traveller } from './clients/traveller.js';
import { Dice } from './dice.js';
import { overlap, type History } from './history.js';
import type { Scene } from './scene.js';

/** Past the deadline of every order, change and waitlist request. */
const CLOSING_MS = 2 * MINUTE;

export interface Trial {
  seed: number;
  operations: number;
  /** How many of each call had each outcome. */
  calls: Record<string, Record<string, number>>;
  faults: { fault: string; isMixed: boolean }[];
  judged: Record<string, number>;
  recoverySeconds: number;
  breaches: Breach[];
}

/** Runs the clients for as long as `meanwhile` takes, and then checks everything. */
export async function runTrial(
  scene: Scene,
  seed: number,
  meanwhile: () => Promise<void>,
): Promise<Trial> {
  const { installation, history, accounts, pacer } = scene;
  const { clock } = installation;
  const travellers = accounts.map((account, index) =>
    new Traveller(scene, account, new Dice(`traveller ${seed} ${index}`)).runUntilStopped(),
  );
  await meanwhile().finally(() => pacer.stop());
  const quietAt = clock.now();
  await Promise.all(travellers);

  const recovery = await awaitRecovery(scene, { dueBy: quietAt, isAllDue: false });
  const { judged, breaches } = judgeAvailability(history);
  breaches.push(...recovery.breaches);
  if (recovery.breaches.length === 0) {
    clock.advance(CLOSING_MS);
    breaches.push(...(await awaitRecovery(scene, { dueBy: clock.now(), isAllDue: true })).breaches);
  }
  for (const { name, crash } of installation.parts) {
    if (crash) breaches.push({ rule: 'crash', subject: name, detail: `it ended with ${crash}` });
  }
  for (const detail of await installation.audit()) {
    breaches.push({ rule: 'audit', subject: 'railhead audit', detail });
  }
  return { seed, ...summarise(history), judged, recoverySeconds: recovery.seconds, breaches };
}

function summarise({
  operations,
  windows,
}: History): Pick<Trial, 'operations' | 'calls' | 'faults'> {
  const calls: Trial['calls'] = {};
  for (const [name, same] of groupBy(operations, (operation) => operation.name)) {
    const outcomes = groupBy(same, ({ outcome, attempts }) =>
      outcome === 'refused' ? String(attempts[0]?.code) : outcome,
    );
    calls[name] = Object.fromEntries([...outcomes].map(([key, { length }]) => [key, length]));
  }
  const faults = windows.map((window) => ({
    fault: window.fault,
    isMixed: windows.some((other) => other !== window && overlap(window, other)),
  }));
  return { operations: operations.length, calls, faults };
}
