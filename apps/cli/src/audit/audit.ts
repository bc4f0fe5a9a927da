import { MAX, NIL } from 'uuid';
import { bookingApi, payApi } from '#contracts';
import type { ServiceClient } from '#platform';
import { pagesOf, SLOW } from './pages.js';
import { Suspects } from './suspects.js';

interface AuditReport {
  orders: number;
  breaches: string[];
  /** Whether later orders went unchecked, because too many of these were in breach. */
  gaveUp: boolean;
}

/** Bounds the audit's memory, however much is wrong. */
const MAX_FAULTS = 10_000;

/** Checks each service's own invariants, then that the services agree on every order. */
export async function audit(services: ServiceClient): Promise<AuditReport> {
  const own = await Promise.all(
    [bookingApi, payApi].map((api) => services.call(api.auditInvariants, {}, SLOW)),
  );
  const report = await auditOrders(services);
  return { ...report, breaches: [...own.flatMap(({ breaches }) => breaches), ...report.breaches] };
}

async function auditOrders(services: ServiceClient): Promise<AuditReport> {
  const suspects = new Suspects(services);
  const breaches: string[] = [];
  let orders = 0;
  let gaveUp = false;
  for await (const page of pagesOf(services, { first: NIL, last: MAX })) {
    gaveUp = breaches.length >= MAX_FAULTS && page.length > 0;
    if (gaveUp) break;
    orders += page.length;
    for (const { orderId, order } of page) {
      for (const breach of order?.breaches ?? []) breaches.push(`Order ${orderId}: ${breach}`);
    }
    suspects.addFrom(page);
    if (suspects.count >= MAX_FAULTS) breaches.push(...(await suspects.settle()));
  }
  breaches.push(...(await suspects.settle()));
  return { orders, breaches, gaveUp };
}
