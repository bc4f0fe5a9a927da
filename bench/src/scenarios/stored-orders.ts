import type { Timetable } from '#timetable';
import type { Installation } from '../load/installation.js';
import { storedOrders } from '../load/measure.js';
import { sendLoad } from '../load/wrk.js';
import { daysAhead, oneOf, randomTrip, requestsOf, type Wanted } from './demand.js';

const BUYERS = 50_000;
const CONNECTIONS = 500;
/** Beyond the days that a rush sells out. */
const FIRST_DAY = 200;
/** Each buyer travels once in so many days, which leaves room on the trains and no clashes. */
const DAYS_PER_ROUND = 7;

/** Books orders through the gateway, on other trains, and leaves them unpaid for the hour. */
export async function storeOrders(
  installation: Installation,
  timetable: Timetable,
  count: number,
): Promise<void> {
  await installation.applyRules({ oneUnpaidOrder: false, paymentMinutes: 60 });
  const buyers = await installation.newBuyers(Math.min(count, BUYERS));
  for (let day = FIRST_DAY, stored = 0; stored < count; day += DAYS_PER_ROUND) {
    const requests = requestsOf(buyers, tripsFrom(timetable, day));
    await sendLoad(installation.url, installation.scratch, { requests, connections: CONNECTIONS });
    const before = stored;
    stored = await storedOrders(installation);
    if (stored === before) throw new Error(`The demo has room for only ${stored} orders`);
    console.error(`${stored} orders stored`);
  }
  await installation.applyRules();
}

function* tripsFrom(timetable: Timetable, firstDay: number): Generator<Wanted> {
  const days = Array.from({ length: DAYS_PER_ROUND - 1 }, (_, day) => daysAhead(firstDay + day));
  const runs = days
    .flatMap((date) => timetable.runsOn(date))
    .filter(({ trainNumber }) => /^[GD]/.test(trainNumber) && trainNumber !== 'G71');
  for (;;) yield randomTrip(oneOf(runs), 'second');
}
