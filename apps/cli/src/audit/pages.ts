import { AUDIT_PAGE_SIZE, bookingApi, MINUTE, orderApi, payApi, type OrderRange } from '#contracts';
import type { ServiceClient } from '#platform';
import type { Beliefs } from './compare.js';

export const SLOW = { timeoutMs: 30 * MINUTE };

/** Merges the three services' pages, holding only one of each in memory. */
export async function* pagesOf(
  services: ServiceClient,
  { first, last }: OrderRange,
): AsyncGenerator<Beliefs[]> {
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
    yield [...merged.values()];
    done = end;
  }
}
