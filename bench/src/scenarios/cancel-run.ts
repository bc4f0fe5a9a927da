import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import { bookingApi, ledgerApi, payApi, runApi, sumOf, type Caller } from '#contracts';
import { itemAt } from '#timetable';
import type { Installation } from '../load/installation.js';
import { rateSince, until, type Runs } from '../load/measure.js';
import { usageOf } from '../load/process-usage.js';
import { nextAddress } from '../load/requests.js';
import { daysAhead, demoTimetable, g71 } from './demand.js';

const TICKETS = 3000;

/** From the operator's call until the last refund is paid. Each ticket is an order of its own. */
export async function* measureCancelRun(installation: Installation): Runs {
  const { services } = installation;
  const { id: runId, stops } = g71(await demoTimetable(), 2);
  await pLimit(128).map(
    await installation.newBuyers(TICKETS),
    async ({ accountId, passengerIds }, index) => {
      const caller: Caller = { accountId, role: 'passenger', channel: 'web' };
      const leg = index % (stops.length - 1);
      const body = {
        runId,
        from: itemAt(stops, leg).code,
        to: itemAt(stops, leg + 1).code,
        passengers: [{ passengerId: itemAt(passengerIds, 0), seatClass: 'second' }],
      };
      const { id } = await services.call(
        bookingApi.book,
        { body, idempotencyKey: randomUUID() },
        { caller },
      );
      const { checkoutUrl } = await services.call(
        payApi.payOrder,
        { params: { id }, body: { provider: 'sandbox' } },
        { caller },
      );
      const paid = await fetch(String(checkoutUrl), {
        method: 'POST',
        headers: { 'x-forwarded-for': nextAddress() },
      });
      if (!paid.ok) throw new Error(`The cashier answered ${await paid.text()}`);
    },
  );

  const operator = {
    caller: { accountId: randomUUID(), role: 'operator', channel: 'station' },
  } as const;
  const startedAt = performance.now();
  const before = usageOf(installation.processes);
  await services.call(runApi.cancelRun, { params: { runId } }, operator);
  await until(async () => {
    const query = { from: daysAhead(-1), to: daysAhead(0) };
    const { days } = await services.call(ledgerApi.getDailyTotals, { query }, operator);
    const { total: pending } = await services.call(
      payApi.listPendingRefunds,
      { query: {} },
      operator,
    );
    return sumOf(days, ({ net }) => net) === 0 && pending === 0;
  }, 100);
  yield rateSince(installation, startedAt, before, TICKETS);
}
