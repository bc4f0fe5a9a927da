import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '#contracts';
import type { Installation } from '../load/installation.js';
import { rateSince, storedOrders, until, type Runs } from '../load/measure.js';
import { usageOf } from '../load/process-usage.js';
import { sendLoad } from '../load/wrk.js';
import { CONNECTIONS, type Size } from './booking.js';
import { demoTimetable, requestsOf, rush } from './demand.js';

/** Some buyers find their train full. */
const BUYERS_PER_ORDER = 1.05;

/** The order service is kept stopped until every deadline has passed, so that all fall due at once. */
export async function* measureExpiry(installation: Installation, { orders = 50_000 }: Size): Runs {
  const orderService = installation.process('order');
  const holds = (change: string): Promise<number> =>
    installation.metric('ticket', `holds_total{change="${change}"}`);
  const booked = (): Promise<number> =>
    installation.metric('ticket', 'bookings_total{outcome="booked"}');
  await installation.applyRules({ paymentMinutes: 1 });
  const demand = rush(await demoTimetable());
  for (;;) {
    const buyers = await installation.newBuyers(Math.ceil(orders * BUYERS_PER_ORDER));
    const requests = requestsOf(buyers, demand);
    const earlier = await booked();
    const released = await holds('released');
    await sendLoad(installation.url, installation.scratch, { requests, connections: CONNECTIONS });
    await storedOrders(installation, earlier);
    await orderService.stop();
    if ((await holds('released')) > released) throw new Error('Orders expired before the timing');
    await sleep(MINUTE);
    const startedAt = performance.now();
    await orderService.restart();
    const before = usageOf(installation.processes);
    await until(async () => (await holds('released')) >= (await holds('taken')), 100);
    yield rateSince(installation, startedAt, before, (await booked()) - earlier);
  }
}
