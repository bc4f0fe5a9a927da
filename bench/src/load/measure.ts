import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '#contracts';
import type { Installation } from './installation.js';
import { usageOf, type Usage } from './process-usage.js';
import { sendLoad, type Load, type LoadResult } from './wrk.js';

export interface Measurement {
  perSecond: number;
  p50Ms: number | null;
  p99Ms: number | null;
  /** Of what the scenario counts: orders stored, refusals, searches. */
  counted: number;
  refusals: number;
  seconds: number;
  cpuMicrosecondsEach: Record<string, number>;
  memoryMb: Record<string, number>;
}

/** One measurement after another on a warm installation, for as long as they are asked for. */
export type Runs = AsyncGenerator<Measurement, void>;

/** Waits for whatever a load set going to finish, and answers with how much there was of it. */
export type Tally = (result: LoadResult) => Promise<number> | number;

export async function measure(
  installation: Installation,
  load: Load,
  tally: Tally,
): Promise<Measurement> {
  let before: Usage = {};
  const onStart = (): void => void (before = usageOf(installation.processes));
  const result = await sendLoad(installation.url, installation.scratch, { ...load, onStart });
  if (result.failures > 0) throw new Error(`${result.failures} requests got no answer`);
  const counted = await tally(result);
  const { p50Ms, p99Ms, refusals } = result;
  return { ...rateSince(installation, result.startedAt, before, counted), p50Ms, p99Ms, refusals };
}

export function rateSince(
  installation: Installation,
  startedAt: number,
  before: Usage,
  counted: number,
): Measurement {
  const seconds = (performance.now() - startedAt) / SECOND;
  const after = Object.entries(usageOf(installation.processes));
  return {
    perSecond: Math.round(counted / seconds),
    p50Ms: null,
    p99Ms: null,
    counted,
    refusals: 0,
    seconds: Number(seconds.toFixed(2)),
    cpuMicrosecondsEach: Object.fromEntries(
      after.map(([name, { cpuMs }]) => [
        name,
        Math.round(((cpuMs - (before[name]?.cpuMs ?? 0)) * 1000) / counted),
      ]),
    ),
    memoryMb: Object.fromEntries(
      after.flatMap(([name, { rssMb }]) => (rssMb ? [[name, rssMb]] : [])),
    ),
  };
}

export async function until(condition: () => Promise<boolean>, pauseMs = 20): Promise<void> {
  const deadline = performance.now() + 5 * MINUTE;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error('The system did not catch up');
    await sleep(pauseMs);
  }
}

/**
 * How many orders the order service has stored, once it has all that were booked. It doesn't count
 * the `earlier` ones, from before it was restarted.
 */
export async function storedOrders(installation: Installation, earlier = 0): Promise<number> {
  let stored = 0;
  await until(async () => {
    stored = await installation.metric('order', 'order_writes_total{status="unpaid"}');
    return (
      earlier + stored >= (await installation.metric('ticket', 'bookings_total{outcome="booked"}'))
    );
  });
  return stored;
}

/** An order counts once it is in the order service's database. */
export async function measureOrders(installation: Installation, load: Load): Promise<Measurement> {
  const before = await storedOrders(installation);
  return measure(installation, load, async () => (await storedOrders(installation)) - before);
}
