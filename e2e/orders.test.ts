import { randomUUID } from 'node:crypto';
import { MINUTE, orderApi, payApi, sumOf } from '#contracts';
import { signInAs } from './support/accounts.js';
import { g71, newBuyer, newBuyers } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import { buy, byId, cancelOrder, readOrder, sameSeatAs } from './support/orders.js';
import { untilRemaining, untilReturned, untilStatus } from './support/orders.js';
import { moneyOf, pay, pressPay, startPayment } from './support/payments.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({
  replicas: { order: 2 },
  operator: (file) => {
    file.rules = { ...file.rules, rateLimits: { accountPerSecond: 1000 } };
  },
});

it('shows an order the moment that it is booked', async () => {
  const [reader, lister] = await newBuyers(railhead, 2);
  const order = await reader!.book();
  expect(await readOrder(reader!, order)).toEqual(order);
  const listed = await lister!.book();
  expect((await lister!.call(orderApi.listOrders)).orders).toEqual([listed]);
});

it("hides an order from all but its buyer and the railway's window", async () => {
  const [buyer, stranger] = await newBuyers(railhead, 2);
  const order = await buyer!.book();
  const unknown = await stranger!.send(orderApi.getOrder, byId({ id: randomUUID() }));
  expect(unknown.status).toBe(404);
  const payment = { ...byId(order), body: { provider: 'sandbox' } };
  for (const other of [stranger!, await signInAs(railhead, 'agent')]) {
    expect((await other.send(orderApi.getOrder, byId(order))).body).toEqual(unknown.body);
    expect(await other.outcome(orderApi.cancelOrder, byId(order))).toBe('not_found');
    expect(await other.outcome(payApi.payOrder, payment)).toBe('not_found');
  }
  expect((await stranger!.call(orderApi.listOrders)).total).toBe(0);
  expect(await readOrder(await signInAs(railhead, 'clerk'), order)).toEqual(order);
});

it('lists orders newest first, by page and by status', async () => {
  const buyer = await newBuyer(railhead);
  const first = await buy(buyer, { runId: g71(11) });
  const second = await cancelOrder(buyer, await buyer.book({ runId: g71(12) }));
  const third = await buy(buyer, { runId: g71(12) });
  const list = (query: object) => buyer.call(orderApi.listOrders, { query });
  expect(await list({ pageSize: 2 })).toEqual({
    orders: [third, second],
    page: 1,
    pageSize: 2,
    total: 3,
  });
  expect(await list({ pageSize: 2, page: 2 })).toMatchObject({ orders: [first], total: 3 });
  expect(await list({ pageSize: 2, page: 3 })).toMatchObject({ orders: [], total: 3 });
  expect(await list({ status: 'paid' })).toMatchObject({ orders: [third, first], total: 2 });
  expect(await list({ status: 'unpaid,cancelled' })).toMatchObject({ orders: [second], total: 1 });
});

it('frees a cancelled seat at once, and only once', async () => {
  const [buyer, next, last] = await newBuyers(railhead, 3);
  const order = await buyer!.book();
  const cancelled = await cancelOrder(buyer!, order);
  expect(cancelled).toMatchObject({ status: 'cancelled', tickets: [{ status: 'cancelled' }] });
  const preferences = sameSeatAs(order.tickets[0]!);
  await buy(next!, { preferences });
  expect(await cancelOrder(buyer!, order)).toEqual(cancelled);
  expect(await last!.tryBook({ preferences })).toBe('wish_unavailable');
});

it('neither cancels a paid order nor bills it again', async () => {
  const buyer = await newBuyer(railhead);
  const order = await buy(buyer);
  const payment = { ...byId(order), body: { provider: 'sandbox' } };
  expect(await buyer.outcome(orderApi.cancelOrder, byId(order))).toBe('order_not_unpaid');
  expect(await buyer.outcome(payApi.payOrder, payment)).toBe('order_not_unpaid');
});

it('refunds a payment that comes after the seat was resold', async () => {
  const [late, owner] = await newBuyers(railhead, 2);
  const order = await late!.book();
  const payment = await startPayment(late!, order.id);
  await cancelOrder(late!, order);
  const resold = await buy(owner!, { preferences: sameSeatAs(order.tickets[0]!) });
  expect((await pressPay(late!, payment)).status).toBe(200);
  await untilReturned(late!, order, order.total);
  expect((await readOrder(late!, order)).status).toBe('cancelled');
  expect(await readOrder(owner!, resold)).toEqual(resold);
});

it('ends a race of payment, cancellation and expiry in one outcome, with the money right', async () => {
  const buyers = await newBuyers(railhead, 30);
  const entrants = await Promise.all(
    buyers.map(async (buyer) => {
      const order = await buyer.book();
      return { buyer, order, payment: await startPayment(buyer, order.id) };
    }),
  );
  railhead.clock.set(Date.parse(entrants[0]!.order.expiresAt) - 300);
  await Promise.all(
    entrants.map(async ({ buyer, order, payment }, index) => {
      const after = (delay: number) => new Promise((resume) => setTimeout(resume, delay));
      const [, cancel] = await Promise.all([
        after(index * 25).then(() => pressPay(buyer, payment)),
        after(index * 25 + (index % 5) * 20).then(() =>
          buyer.outcome(orderApi.cancelOrder, byId(order)),
        ),
      ]);
      await eventually(async () => {
        const { status } = await readOrder(buyer, order);
        expect(cancel === 'accepted' ? ['cancelled'] : ['paid', 'expired']).toContain(status);
        const { payments, refunds } = await moneyOf(buyer, order.id);
        const taken = sumOf(payments, ({ paidAt, amount }) => (paidAt ? amount : 0));
        expect(taken - sumOf(refunds, ({ amount }) => amount)).toBe(
          status === 'paid' ? order.total : 0,
        );
      });
    }),
  );
});

it('closes unpaid orders at their deadline, even across a crash', async () => {
  const [idle, undecided, payer, next] = await newBuyers(railhead, 4);
  const trip = { runId: g71(13), seatClass: 'business' };
  const [left, attempted, paid] = [
    await idle!.book(trip),
    await undecided!.book(trip),
    await payer!.book(trip),
  ];
  const attempt = await startPayment(undecided!, attempted.id);
  railhead.clock.advance(9 * MINUTE);
  await pay(payer!, paid.id);
  expect((await readOrder(idle!, left)).status).toBe('unpaid');
  await untilRemaining(next!, 13, 'business', 19);

  await railhead.crashAndRestart(() => railhead.clock.advance(2 * MINUTE));
  await untilStatus(idle!, left, 'expired');
  await untilStatus(undecided!, attempted, 'expired');
  expect((await pressPay(undecided!, attempt)).status).toBe(409);
  expect((await readOrder(payer!, paid)).status).toBe('paid');
  await untilRemaining(next!, 13, 'business', 21);

  await buy(next!, { ...trip, preferences: sameSeatAs(left.tickets[0]!) });
  expect(await idle!.outcome(orderApi.cancelOrder, byId(left))).toBe('order_not_unpaid');
  await untilRemaining(next!, 13, 'business', 20);
});
