import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#contracts';
import { messageOf } from '#platform';
import type { Scene } from '../scene.js';
import type { Breach } from './evidence.js';
import { gather, readBooks, unheardBookings, type Deadlines } from './gather.js';
import { ledgerBalances } from './money.js';
import { breachesIn } from './rules.js';

const RECOVERY_MS = 30 * SECOND;
const BETWEEN_READINGS_MS = 2 * SECOND;
const UNREADABLE = 'not readable';

export interface Recovery {
  /** From `dueBy` to the start of the reading that decided. */
  seconds: number;
  breaches: Breach[];
}

/** Reads until all is well, or until a reading that began 30 s after `dueBy` finds otherwise. */
export async function awaitRecovery(scene: Scene, deadlines: Deadlines): Promise<Recovery> {
  const elapsedMs = (): number => scene.installation.clock.now() - deadlines.dueBy;
  let earlier: Breach[] | undefined;
  for (;;) {
    await sleep(Math.max(0, Math.min(BETWEEN_READINGS_MS, RECOVERY_MS - elapsedMs())));
    const startedMs = elapsedMs();
    if (startedMs < (RECOVERY_MS * 2) / 3 && !(await booksAgree(scene))) continue;
    const seconds = Math.round(startedMs / SECOND);
    const breaches = await read(scene, deadlines);
    if (breaches.length === 0) return { seconds, breaches: lateness(seconds) };
    if (startedMs >= RECOVERY_MS && earlier)
      return { seconds, breaches: [...lasting(earlier, breaches), ...lateness(seconds)] };
    earlier = breaches;
    // Another reading like this one would make the deciding one late.
    const leftMs = RECOVERY_MS - elapsedMs();
    if (elapsedMs() - startedMs + BETWEEN_READINGS_MS > leftMs) await sleep(Math.max(0, leftMs));
  }
}

/** A clean reading proves nothing about the time before it. */
function lateness(seconds: number): Breach[] {
  if (seconds * SECOND <= RECOVERY_MS) return [];
  const detail = `the deciding reading began ${seconds} s after the last fault`;
  return [{ rule: 'late recovery', subject: 'The installation', detail }];
}

/** A cheap sign that a full reading is worth its cost. */
function booksAgree(scene: Scene): Promise<boolean> {
  return readBooks(scene).then(
    (books) => [...ledgerBalances(books)].length === 0,
    () => false,
  );
}

/** A reading takes time, in which an order may expire, so only what two have found counts. */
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
