import { MINUTE, SECOND } from '#contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Timetable } from '#timetable';
import type { Installation } from '../load/installation.js';
import {
  measure,
  measureOrders,
  rateSince,
  storedOrders,
  until,
  type Measurement,
} from '../load/measure.js';
import { usageOf } from '../load/process-usage.js';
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

export const CONNECTIONS = 256;
/** Of the buyers, this share goes first, unmeasured, while the JIT compilers do their work. */
const WARM_UP_SHARE = 0.25;
const SPREAD_RUNS = 1000;

export interface Size {
  orders?: number;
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

export async function measureRush(
  installation: Installation,
  { orders = 45_000 }: Size,
): Promise<Measurement> {
  const demand = rush(await demoTimetable());
  return measureOrders(
    installation,
    await warmUp(installation, orders, demand, { connections: CONNECTIONS }),
  );
}

export async function measureSingle(
  installation: Installation,
  { orders = 4000 }: Size,
): Promise<Measurement> {
  const demand = rush(await demoTimetable());
  return measureOrders(
    installation,
    await warmUp(installation, orders, demand, { connections: 1 }),
  );
}

export async function measureSpread(
  installation: Installation,
  { orders = 40_000 }: Size,
): Promise<Measurement> {
  const demand = spread(await demoTimetable());
  return measureOrders(
    installation,
    await warmUp(installation, orders, demand, { connections: CONNECTIONS }),
  );
}

function* spread(timetable: Timetable): Generator<Wanted> {
  const runs = Array.from({ length: 14 }, (_, day) => timetable.runsOn(daysAhead(day + 2)))
    .flat()
    .filter(({ trainNumber }) => /^[GD]/.test(trainNumber))
    .slice(0, SPREAD_RUNS);
  for (;;) yield randomTrip(oneOf(runs), 'second');
}

export async function measureSoldOut(installation: Installation): Promise<Measurement> {
  const run = g71(await demoTimetable(), 2);
  const demand = (function* (): Generator<Wanted> {
    for (;;) yield { ...randomTrip(run, 'second'), from: 0, to: run.stops.length - 1 };
  })();
  const load = await warmUp(installation, 20_000, demand, { connections: CONNECTIONS });
  const locked = (): Promise<number> => installation.metric('ticket', 'sales_on_lock_total');
  const refused = (): Promise<number> =>
    installation.metric('ticket', 'bookings_total{outcome="sold_out"}');
  await storedOrders(installation);
  const before = { locked: await locked(), refused: await refused() };
  return measure(installation, { ...load, loopSeconds: 10 }, async () => {
    if ((await locked()) !== before.locked) throw new Error('A buyer of a full train took a lock');
    return (await refused()) - before.refused;
  });
}

/** Latencies are of single requests; a checkout is three. */
export async function measureCheckout(
  installation: Installation,
  { orders = 12_000 }: Size,
): Promise<Measurement> {
  const shape = { connections: CONNECTIONS, checkout: true };
  const load = await warmUp(installation, orders, rush(await demoTimetable()), shape);
  const paid = (): Promise<number> =>
    installation.metric('order', 'order_writes_total{status="paid"}');
  await sleep(SECOND);
  const before = await paid();
  return measure(installation, load, async () => (await paid()) - before);
}

/** The order service is kept stopped until every deadline has passed, so that all fall due at once. */
export async function measureExpiry(
  installation: Installation,
  { orders = 50_000 }: Size,
): Promise<Measurement> {
  const orderService = installation.process('order');
  await installation.applyRules({ paymentMinutes: 1 });
  // Some buyers find their train full.
  const requests = requestsOf(
    await installation.newBuyers(Math.ceil(orders * 1.12)),
    rush(await demoTimetable()),
  );
  await sendLoad(installation.url, installation.scratch, { requests, connections: CONNECTIONS });
  const booked = await storedOrders(installation);
  await orderService.stop();
  await sleep(MINUTE);
  await orderService.restart();
  const startedAt = performance.now();
  const before = usageOf(installation.processes);
  const held = (): Promise<number> => installation.metric('ticket', 'holds_total{change="taken"}');
  const released = (): Promise<number> =>
    installation.metric('ticket', 'holds_total{change="released"}');
  await until(async () => (await released()) >= (await held()), 100);
  return rateSince(installation, startedAt, before, booked);
}
