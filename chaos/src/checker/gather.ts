import pLimit from 'p-limit';
import Papa from 'papaparse';
import { MAX } from 'uuid';
import { AUDIT_PAGE_SIZE, bookingApi, ledgerApi, orderApi, oversightApi } from '#contracts';
import { searchApi, waitlistApi } from '#contracts';
import { runIdOn, STRETCHES } from '../railway.js';
import type { Account, Scene } from '../scene.js';
import type { Books, Charge, Count, Evidence, LedgerLine } from './evidence.js';

const AT_ONCE = 20;
const PAGE_SIZE = 100;

export type Deadlines = Pick<Evidence, 'dueBy' | 'isAllDue'>;

/** Reads the present state as buyers and the operator see it, and the provider's own records. */
export async function gather(scene: Scene, deadlines: Deadlines): Promise<Evidence> {
  const { installation, gateways, history, sharedDocuments, malformedMarks } = scene;
  const readAt = installation.clock.now();
  const [owned, counts, books, { deadLetters }] = await Promise.all([
    pLimit(AT_ONCE).map(scene.accounts, (account) => readAccount(scene, account)),
    readCounts(scene),
    readBooks(scene),
    gateways.call(oversightApi.listAllDeadLetters, {}, scene.operatorToken),
  ]);
  return {
    ...{ history, readAt, ...deadlines, sharedDocuments, malformedMarks },
    ...{ counts, ...books, deadLetters },
    orders: owned.flatMap(({ orders }) => orders),
    requests: owned.flatMap(({ requests }) => requests),
  };
}

export async function readBooks(scene: Scene): Promise<Books> {
  return { ledger: await readLedger(scene), charges: await readCharges(scene) };
}

/**
 * Bookings that the order service has not heard of. Listing an account's orders would make it fetch
 * them, and so hide a lost event.
 */
export function unheardBookings({ installation, firstId }: Scene): Promise<string[]> {
  return installation.withServices(async (services) => {
    const idsIn = async (api: typeof bookingApi | typeof orderApi): Promise<string[]> => {
      const ids: string[] = [];
      for (let first = firstId; ;) {
        const page = await services.call(api.auditOrders, { query: { first, last: MAX } });
        const orders = page.filter((each) => !('state' in each && each.state === 'waitlisted'));
        ids.push(...orders.map(({ orderId }) => orderId));
        const last = page[AUDIT_PAGE_SIZE - 1];
        if (!last) return ids;
        first = last.orderId;
      }
    };
    const booked = await idsIn(bookingApi);
    const known = new Set(await idsIn(orderApi));
    return booked.filter((id) => !known.has(id));
  });
}

async function readAccount(
  { gateways }: Scene,
  { accountId, accessToken }: Account,
): Promise<Pick<Evidence, 'orders' | 'requests'>> {
  const orders = await allPages(
    async (query) => (await gateways.call(orderApi.listOrders, { query }, accessToken)).orders,
  );
  const requests = await allPages(
    async (query) =>
      (await gateways.call(waitlistApi.listWaitlistRequests, { query }, accessToken)).requests,
  );
  return {
    orders: orders.map((order) => ({ ...order, accountId })),
    requests: requests.map((request) => ({ ...request, accountId })),
  };
}

async function allPages<Item>(
  read: (query: { page: number; pageSize: number }) => Promise<Item[]>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; items.length === (page - 1) * PAGE_SIZE; page++) {
    items.push(...(await read({ page, pageSize: PAGE_SIZE })));
  }
  return items;
}

async function readCounts({ gateways, dates }: Scene): Promise<Count[]> {
  const queries = dates.flatMap((date) => STRETCHES.map((stretch) => ({ ...stretch, date })));
  const counts = await pLimit(AT_ONCE).map(queries, async (query) => {
    const { trains } = await gateways.call(searchApi.searchTrains, { query });
    const runId = runIdOn(query.date);
    const train = trains.find((each) => each.runId === runId);
    if (!train) throw new Error(`A search does not show ${runId}`);
    return train.classes.map(({ seatClass, remaining }) => ({
      ...query,
      runId,
      seatClass,
      remaining,
    }));
  });
  return counts.flat();
}

/** Nobody can pay a checkout that they were not told of, so the history names them all. */
function readCharges({ history, installation: { provider } }: Scene): Promise<Charge[]> {
  return Promise.all(
    history.done('payOrder', 'payChange', 'payWait').map(async ({ answer }) => ({
      paymentId: answer.id,
      orderId: answer.orderId,
      paid: provider.charged(answer),
      refunded: await provider.refunded(answer),
    })),
  );
}

async function readLedger(scene: Scene): Promise<LedgerLine[]> {
  const { gateways, operatorToken, today, dates } = scene;
  const query = { from: today, to: dates[0] ?? today };
  const { parts } = await gateways.call(ledgerApi.getDailyTotals, { query }, operatorToken);
  const lines: LedgerLine[][] = [];
  for (let part = 1; part <= parts; part++) {
    const input = { query: { ...query, part } };
    const csv = await gateways.call(ledgerApi.exportLedger, input, operatorToken);
    type Row = Record<'account' | 'debit' | 'credit' | 'order' | 'payment', string>;
    const { data } = Papa.parse<Row>(csv, { header: true, skipEmptyLines: true });
    lines.push(
      data.map((row) => ({
        account: row.account,
        debit: Math.round((Number(row.debit) - Number(row.credit)) * 100),
        orderId: row.order,
        paymentId: row.payment,
      })),
    );
  }
  return lines.flat();
}
