import { SECOND } from '#contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Timetable } from '#timetable';
import type { Installation } from '../load/installation.js';
import { measure, measureOrders, storedOrders, type Runs } from '../load/measure.js';
import { sendLoad, type Load } from '../load/wrk.js';
import {
  daysAhead,
  demoTimetable,
  g71,
  oneOf,
  randomTrip,
  requestsOf,
  rush,
  type Wanted,
} from './demand.js';
import { storeOrders } from './stored-orders.js';

export const CONNECTIONS = 256;
/** Of the buyers, this share goes first, unmeasured, while the JIT compilers do their work. */
const WARM_UP_SHARE = 0.5;
const SPREAD_RUNS = 1000;

export interface Size {
  orders?: number;
  /** Orders to store first. */
  stored?: number;
}

type Shape = Omit<Load, 'requests'>;

/** Sends the first buyers as a warm-up, and answers with the load of the rest. */
export async function warmUp(
  installation: Installation,
  orders: number,
  demand: Iterator<Wanted>,
  shape: Shape,
): Promise<Load> {
  const early = Math.ceil(orders * WARM_UP_SHARE);
  const requests = requestsOf(await installation.newBuyers(early + orders), demand);
  await sendLoad(installation.url, installation.scratch, {
    ...shape,
    requests: requests.splice(0, early),
  });
  return { ...shape, requests };
}

/** Loads of new buyers, after a warm-up. */
async function* loads(
  installation: Installation,
  orders: number,
  demand: Iterator<Wanted>,
  shape: Shape = { connections: CONNECTIONS },
): AsyncGenerator<Load> {
  yield warmUp(installation, orders, demand, shape);
  for (;;) yield { ...shape, requests: requestsOf(await installation.newBuyers(orders), demand) };
}

export async function* measureRush(
  installation: Installation,
  { orders = 40_000, stored }: Size,
): Runs {
  const timetable = await demoTimetable();
  if (stored) await storeOrders(installation, timetable, stored);
  for await (const load of loads(installation, orders, rush(timetable))) {
    yield measureOrders(installation, load);
  }
}

export async function* measureSingle(installation: Installation, { orders = 2500 }: Size): Runs {
  const demand = rush(await demoTimetable());
  for await (const load of loads(installation, orders, demand, { connections: 1 })) {
    yield measureOrders(installation, load);
  }
}

export async function* measureSpread(installation: Installation, { orders = 30_000 }: Size): Runs {
  for await (const load of loads(installation, orders, spread(await demoTimetable()))) {
    yield measureOrders(installation, load);
  }
}

function* spread(timetable: Timetable): Generator<Wanted> {
  const runs = Array.from({ length: 14 }, (_, day) => timetable.runsOn(daysAhead(day + 2)))
    .flat()
    .filter(({ trainNumber }) => /^[GD]/.test(trainNumber))
    .slice(0, SPREAD_RUNS);
  for (;;) yield randomTrip(oneOf(runs), 'second');
}

export async function* measureSoldOut(installation: Installation): Runs {
  const run = g71(await demoTimetable(), 2);
  const demand = (function* (): Generator<Wanted> {
    for (;;) yield { ...randomTrip(run, 'second'), from: 0, to: run.stops.length - 1 };
  })();
  const load = await warmUp(installation, 10_000, demand, { connections: CONNECTIONS });
  const locked = (): Promise<number> => installation.metric('ticket', 'sales_on_lock_total');
  const written = (): Promise<number> =>
    installation.metric('ticket', 'holds_total{change="taken"}');
  const refused = (): Promise<number> =>
    installation.metric('ticket', 'bookings_total{outcome="sold_out"}');
  await storedOrders(installation);
  for (;;) {
    const before = { locked: await locked(), written: await written(), refused: await refused() };
    yield measure(installation, { ...load, loopSeconds: 5 }, async () => {
      if ((await locked()) > before.locked) throw new Error('A buyer of a full train took a lock');
      if ((await written()) > before.written) throw new Error('A full train sold a seat');
      return (await refused()) - before.refused;
    });
  }
}

/** Latencies are of single requests; a checkout is three. */
export async function* measureCheckout(
  installation: Installation,
  { orders = 10_000 }: Size,
): Runs {
  const shape = { connections: CONNECTIONS, checkout: true };
  const paid = (): Promise<number> =>
    installation.metric('order', 'order_writes_total{status="paid"}');
  for await (const load of loads(installation, orders, rush(await demoTimetable()), shape)) {
    await sleep(SECOND);
    const before = await paid();
    yield measure(installation, load, async () => (await paid()) - before);
  }
}
