import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#contracts';
import { messageOf } from '#platform';
import type { Scene } from '../scene.js';
import type { Breach } from './evidence.js';
import { gather, unheardBookings, type Deadlines } from './gather.js';
import { breachesIn } from './rules.js';

const RECOVERY_MS = 30 * SECOND;
const BETWEEN_READINGS_MS = 4 * SECOND;

export interface Recovery {
  /** From `dueBy` to the start of the reading that decided. */
  seconds: number;
  breaches: Breach[];
}

/**
 * Reads until all is well or 30 s have passed. A reading takes time, in which an order may expire,
 * so the last one counts only what the one before it found too.
 */
export async function awaitRecovery(scene: Scene, deadlines: Deadlines): Promise<Recovery> {
  const elapsedMs = (): number => scene.installation.clock.now() - deadlines.dueBy;
  let earlier: Breach[] | undefined;
  for (;;) {
    await sleep(Math.max(0, Math.min(BETWEEN_READINGS_MS, RECOVERY_MS - elapsedMs())));
    const startedMs = elapsedMs();
    const seconds = Math.round(startedMs / SECOND);
    const breaches = await read(scene, deadlines);
    if (breaches.length === 0) return { seconds, breaches };
    if (startedMs >= RECOVERY_MS && earlier)
      return { seconds, breaches: lasting(earlier, breaches) };
    earlier = breaches;
  }
}

const UNREADABLE = 'not readable';

function lasting(earlier: Breach[], latest: Breach[]): Breach[] {
  if ([...earlier, ...latest].some(({ rule }) => rule === UNREADABLE)) return latest;
  const subjects = new Set(earlier.map(({ subject }) => subject));
  return latest.filter(({ subject }) => subjects.has(subject));
}

async function read(scene: Scene, deadlines: Deadlines): Promise<Breach[]> {
  try {
    const [unheard] = await unheardBookings(scene);
    if (unheard) throw new Error(`The order service has not heard of booking ${unheard}`);
    return breachesIn(await gather(scene, deadlines));
  } catch (error) {
    return [{ rule: UNREADABLE, subject: 'The installation', detail: messageOf(error) }];
  }
}
