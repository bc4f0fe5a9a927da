import { AUDIT_PAGE_SIZE, bookingApi, orderApi, payApi, type OrderRange } from '#contracts';
import type { ServiceClient } from '#platform';
import { audit } from './audit.js';

const idOf = (index: number) => `10000000-0000-7000-8000-${String(index).padStart(12, '0')}`;

interface Faults {
  /** Whether the order service lacks an order, on the nth time that it is asked for it. */
  lacks?: (index: number, asked: number) => boolean;
  breachesOf?: (index: number) => string[];
}

/** Services that hold `count` expired orders, and count how often each is read. */
function installation(count: number, { lacks, breachesOf }: Faults = {}) {
  const all = Array.from({ length: count }, (_, index) => ({ index, orderId: idOf(index) }));
  const reads = all.map(() => 0);
  const answer = (endpoint: unknown, query?: OrderRange) => {
    if (!query) return { breaches: [] };
    if (endpoint === payApi.auditOrders) return [];
    const inRange = all.filter(({ orderId }) => orderId >= query.first && orderId <= query.last);
    if (endpoint === bookingApi.auditOrders) {
      const facts = { state: 'settled', seatedTicketIds: [], prepaid: 0 };
      return inRange.slice(0, AUDIT_PAGE_SIZE).map(({ orderId }) => ({ orderId, ...facts }));
    }
    expect(endpoint).toBe(orderApi.auditOrders);
    const page = [];
    for (const { index, orderId } of inRange) {
      if (page.length === AUDIT_PAGE_SIZE) break;
      reads[index]! += 1;
      if (lacks?.(index, reads[index]!)) continue;
      const breaches = breachesOf?.(index) ?? [];
      page.push({ orderId, status: 'expired', seatedTicketIds: [], earned: 0, breaches });
    }
    return page;
  };
  const call = (endpoint: unknown, { query }: { query?: OrderRange }) =>
    Promise.resolve(answer(endpoint, query));
  return { services: { call } as unknown as ServiceClient, reads };
}

it('counts each order once, and reports what is wrong within one', async () => {
  const lastOfPage = AUDIT_PAGE_SIZE - 1;
  const { services } = installation(5000, {
    breachesOf: (index) => (index === lastOfPage ? ['it is torn'] : []),
  });
  expect(await audit(services)).toEqual({
    orders: 5000,
    breaches: [`Order ${idOf(lastOfPage)}: it is torn`],
    gaveUp: false,
  });
});

it('waits for late events without reading the orders between them again', async () => {
  const { services, reads } = installation(9000, {
    lacks: (index, asked) => (index === 5 || index === 8990) && asked < 3,
  });
  expect(await audit(services)).toEqual({ orders: 9000, breaches: [], gaveUp: false });
  expect([reads[5], reads[3000], reads[5000], reads[8990]]).toEqual([3, 1, 1, 3]);
});

it('goes on after more late events than it can hold', async () => {
  const { services } = installation(14_000, {
    lacks: (index, asked) => index % 10 > 0 && asked === 1,
  });
  expect(await audit(services)).toEqual({ orders: 14_000, breaches: [], gaveUp: false });
});

it('gives up, and says so, when everything is wrong', async () => {
  const { services } = installation(20_000, { breachesOf: () => ['it is torn'] });
  const { orders, breaches, gaveUp } = await audit(services);
  expect(gaveUp).toBe(true);
  expect(breaches).toHaveLength(orders);
  expect(orders).toBeLessThan(10_000 + AUDIT_PAGE_SIZE);
});
