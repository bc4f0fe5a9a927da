import { setTimeout as sleep } from 'node:timers/promises';
import { MAX, NIL } from 'uuid';
import { AUDIT_PAGE_SIZE, bookingApi, MINUTE, orderApi, payApi, SECOND } from '#contracts';
import type { ServiceClient } from '#platform';
import { disagreement, type Beliefs } from './compare.js';

export interface AuditReport {
  orders: number;
  breaches: string[];
}

const SLOW = { timeoutMs: 30 * MINUTE };
/** Longer than an event can wait in the outbox of a process that has just died. */
const SETTLING_MS = 12 * SECOND;

/** Checks each service's own invariants, then that the services agree on every order. */
export async function audit(services: ServiceClient): Promise<AuditReport> {
  const own = await Promise.all(
    [bookingApi, orderApi, payApi].map((api) => services.call(api.auditInvariants, {}, SLOW)),
  );
  let orders = 0;
  let suspects = new Map<string, string>();
  for await (const beliefs of beliefsBetween(services, NIL, MAX)) {
    orders += 1;
    const fault = disagreement(beliefs);
    if (fault) suspects.set(beliefs.orderId, fault);
  }

  // An event on its way looks like a breach, so suspects are asked about until none clears up.
  let lastProgress = performance.now();
  while (suspects.size > 0 && performance.now() - lastProgress < SETTLING_MS) {
    await sleep(250);
    const remaining = await recheck(services, suspects);
    if (remaining.size < suspects.size) lastProgress = performance.now();
    suspects = remaining;
  }

  const disagreements = [...suspects].map(([orderId, fault]) => `Order ${orderId}: ${fault}`);
  return { orders, breaches: [...own.flatMap(({ breaches }) => breaches), ...disagreements] };
}

async function recheck(
  services: ServiceClient,
  suspects: Map<string, string>,
): Promise<Map<string, string>> {
  const ids = [...suspects.keys()].sort();
  const remaining = new Map<string, string>();
  for await (const beliefs of beliefsBetween(services, ids.at(0) ?? NIL, ids.at(-1) ?? NIL)) {
    const fault = suspects.has(beliefs.orderId) && disagreement(beliefs);
    if (fault) remaining.set(beliefs.orderId, fault);
  }
  return remaining;
}

/** Merges the three services' pages, holding only one of each in memory. */
async function* beliefsBetween(
  services: ServiceClient,
  first: string,
  last: string,
): AsyncGenerator<Beliefs> {
  let done: string | undefined;
  while (done !== last) {
    const query = { first: done ?? first, last };
    const pages = await Promise.all([
      services.call(bookingApi.auditOrders, { query }, SLOW),
      services.call(orderApi.auditOrders, { query }, SLOW),
      services.call(payApi.auditOrders, { query }, SLOW),
    ]);
    // All three are complete only as far as the full page that ends first.
    const ends = pages.flatMap((page) => page[AUDIT_PAGE_SIZE - 1]?.orderId ?? []);
    const end = ends.sort()[0] ?? last;
    const merged = new Map<string, Beliefs>();
    const add = (orderId: string, belief: Omit<Beliefs, 'orderId'>): void => {
      if (orderId === done || orderId > end) return;
      merged.set(orderId, { orderId, ...merged.get(orderId), ...belief });
    };
    for (const ticket of pages[0]) add(ticket.orderId, { ticket });
    for (const order of pages[1]) add(order.orderId, { order });
    for (const pay of pages[2]) add(pay.orderId, { pay });
    yield* merged.values();
    done = end;
  }
}
