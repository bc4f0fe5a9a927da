import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, payApi, refundApi, ticketChangeApi as api } from '#contracts';
import { signInAs } from './support/accounts.js';
import { g71, newBuyer, newBuyers } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import {
  buy,
  byId,
  change,
  changeOf,
  readOrder,
  refund,
  refundOf,
  sameSeatAs,
} from './support/orders.js';
import { ticketStatuses, untilRemaining, untilReturned, untilStatus } from './support/orders.js';
import { pay, pressPay, startPayment } from './support/payments.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({
  operator: (file) => {
    file.rules.rateLimits = { accountPerSecond: 1000 };
    file.rules.change = { maxChanges: 2 };
  },
});

it('moves a party to another day at once, frees their seats, and counts the changes', async () => {
  const [buyer, next] = await newBuyers(railhead, 2, 2);
  const order = await buy(buyer!, { party: 2 });
  const call = { ...changeOf(order, { runId: g71(11) }), idempotencyKey: randomUUID() };
  const made = await buyer!.call(api.changeTickets, call);
  expect(made).toMatchObject({ status: 'completed', fee: 0, toPay: 0, toReturn: 0 });
  await next!.book({ preferences: sameSeatAs(order.tickets[0]!) });
  expect(await buyer!.call(api.changeTickets, call)).toEqual(made);
  expect(await ticketStatuses(buyer!, order)).toEqual(['changed', 'changed', 'paid', 'paid']);

  const second = await change(buyer!, { ...order, tickets: made.tickets }, { to: 'IZQ' });
  const again = changeOf({ ...order, tickets: second.tickets }, { runId: g71(12) });
  expect(await buyer!.outcome(api.changeTickets, again)).toBe('already_changed');
  expect(await buyer!.outcome(api.changeTickets, { ...call, ...again })).toBe(
    'idempotency_key_reused',
  );
  expect(await buyer!.outcome(refundApi.refundTickets, refundOf(order))).toBe('ticket_not_valid');
});

it('keeps the old seat until an upgrade on the same train is paid for', async () => {
  const [buyer, rival] = await newBuyers(railhead, 2);
  const order = await buy(buyer!, { runId: g71(12) });
  const oldSeat = { runId: g71(12), preferences: sameSeatAs(order.tickets[0]!) };
  const quote = await buyer!.call(api.quoteChange, changeOf(order, { seatClass: 'first' }));
  const pending = await change(buyer!, order, { seatClass: 'first' });
  expect(pending).toMatchObject({ status: 'unpaid', toPay: quote.tickets[0]!.fare - order.total });
  expect(await rival!.tryBook(oldSeat)).toBe('wish_unavailable');
  expect(await buyer!.outcome(refundApi.refundTickets, refundOf(order))).toBe('change_pending');
  expect(await buyer!.outcome(api.changeTickets, changeOf(order, {}))).toBe('change_pending');

  await pay(buyer!, pending.id, 'change');
  expect(await ticketStatuses(buyer!, order)).toEqual(['changed', 'paid']);
  expect(await rival!.tryBook(oldSeat)).toBe('accepted');

  const { amount } = await refund(buyer!, order, pending.tickets);
  const refunds = await untilReturned(buyer!, order, amount);
  expect(refunds.map((each) => each.amount).sort()).toEqual([order.total, pending.toPay].sort());
});

it('returns the saving on a nearer destination, less the refund fee on it', async () => {
  const buyer = await newBuyer(railhead);
  const order = await buy(buyer);
  const made = await change(buyer, order, { to: 'WHN' });
  const saving = order.total - made.tickets[0]!.fare;
  const fee = Math.round((saving * 0.05) / 50) * 50;
  expect(made).toMatchObject({ status: 'completed', fee, toReturn: saving - fee });
  await untilReturned(buyer, order, made.toReturn);
});

it('leaves the order as it was when a change is refused', async () => {
  const [buyer, other] = await newBuyers(railhead, 2);
  const order = await buy(buyer!, { runId: g71(4) });
  const taken = sameSeatAs((await buy(other!, { runId: g71(6) })).tickets[0]!);
  await buy(buyer!, { runId: g71(7) });
  const attempt = (trip: object) => buyer!.outcome(api.changeTickets, changeOf(order, trip));
  expect(await attempt({ to: 'WHN' })).toBe('destination_fixed');
  expect(await attempt({ runId: g71(6), preferences: taken })).toBe('wish_unavailable');
  expect(await attempt({ runId: g71(7) })).toBe('trip_conflict');
  expect(await attempt({ runId: 'G0_20300606' })).toBe('unknown_run');
  expect(await other!.outcome(api.changeTickets, changeOf(order, {}))).toBe('not_found');
  expect(await readOrder(buyer!, order)).toEqual(order);
  expect(await buyer!.call(api.listChanges, byId(order))).toEqual({ changes: [] });
});

it('gives up a pending change, and refunds money that comes for it later', async () => {
  const [buyer, other] = await newBuyers(railhead, 2);
  const order = await buy(buyer!);
  const pending = await change(buyer!, order, { seatClass: 'first' });
  const payment = await startPayment(buyer!, pending.id, { purpose: 'change' });
  const bill = { ...byId(pending), body: { provider: 'sandbox' } };
  expect(await other!.outcome(payApi.payChange, bill)).toBe('not_found');
  expect(await other!.outcome(api.cancelChange, byId(pending))).toBe('not_found');
  expect((await buyer!.call(api.cancelChange, byId(pending))).status).toBe('cancelled');
  await other!.book({ seatClass: 'first', preferences: sameSeatAs(pending.tickets[0]!) });
  await pressPay(buyer!, payment);
  await untilReturned(buyer!, order, pending.toPay);
  expect(await ticketStatuses(buyer!, order)).toEqual(['paid', 'cancelled']);
});

it('settles differences in cash at the window', async () => {
  const [up, down] = await newBuyers(railhead, 2);
  const clerk = await signInAs(railhead, 'clerk');
  const dearer = await change(clerk, await buy(up!), { seatClass: 'first' });
  await startPayment(clerk, dearer.id, { purpose: 'change', provider: 'cash' });
  expect((await up!.call(api.getChange, byId(dearer))).status).toBe('completed');
  const order = await buy(down!, { seatClass: 'first' });
  const { toReturn } = await change(clerk, order, { seatClass: 'second' });
  expect(await untilReturned(down!, order, toReturn)).toMatchObject([{ provider: 'cash' }]);
});

it('finishes or undoes changes that a crash cut short', async () => {
  const buyers = await newBuyers(railhead, 20);
  const upgrade = { runId: g71(14), seatClass: 'business' };
  const parties = await Promise.all(
    buyers.map(async (buyer) => {
      const order = await buy(buyer);
      return { buyer, order, call: { ...changeOf(order, upgrade), idempotencyKey: randomUUID() } };
    }),
  );
  // Staggered, so that the crash finds them at different steps.
  const calls = parties.map(({ buyer, call }, index) =>
    sleep(index * 4).then(() => buyer.send(api.changeTickets, call)),
  );
  const settled = Promise.allSettled(calls);
  await calls[2];
  await railhead.crashAndRestart();
  await settled;

  const persistent = parties.filter((_, index) => index % 2 === 0);
  for (const { buyer, call } of persistent) {
    const resumed = await eventually(() => buyer.call(api.changeTickets, call));
    await pay(buyer, resumed.id, 'change');
  }
  railhead.clock.advance(11 * MINUTE);
  await untilRemaining(buyers[0]!, 14, 'business', 22 - persistent.length);
  for (const party of parties) {
    const { tickets } = await readOrder(party.buyer, party.order);
    const seated = tickets.filter(({ status }) => status === 'paid' || status === 'unpaid');
    const runId = persistent.includes(party) ? g71(14) : g71(10);
    expect(seated).toMatchObject([{ status: 'paid', runId }]);
  }
});

it('lets a passenger who missed the train change until midnight, with no refund after', async () => {
  const [buyer, tardy] = await newBuyers(railhead, 2);
  const [order, tooLate] = [
    await buy(buyer!, { runId: g71(3) }),
    await buy(tardy!, { runId: g71(3) }),
  ];
  railhead.clock.set('2030-06-03T23:00:00+08:00');
  await untilStatus(buyer!, order, 'completed');
  const lastLeg = changeOf(order, { runId: g71(5), from: 'IUQ' });
  expect((await buyer!.call(api.quoteChange, lastLeg)).toReturn).toBe(0);
  const pending = await change(buyer!, order, { runId: g71(5) });
  const fee = Math.round((order.total * 0.4) / 50) * 50;
  expect(pending).toMatchObject({ fee, toPay: fee });
  await pay(buyer!, pending.id, 'change');
  expect((await readOrder(buyer!, order)).status).toBe('paid');
  expect(await buyer!.outcome(refundApi.refundTickets, refundOf(order, pending.tickets))).toBe(
    'changed_after_departure',
  );

  railhead.clock.set('2030-06-04T00:00:01+08:00');
  expect(await tardy!.outcome(api.changeTickets, changeOf(tooLate, { runId: g71(5) }))).toBe(
    'too_late',
  );
});
