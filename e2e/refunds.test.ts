import { randomUUID } from 'node:crypto';
import { ledgerApi, refundApi, sumOf, ticketChangeApi, type Order } from '#contracts';
import { addPassenger, residentId, signInAs, signUp } from './support/accounts.js';
import { g71, newBuyer, newBuyers, type Buyer } from './support/buyers.js';
import { buy, byId, changeOf, readOrder, refund, refundOf, sameSeatAs } from './support/orders.js';
import { ticketStatuses, untilReturned } from './support/orders.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({
  operator: (file) => {
    file.rules.rateLimits = { accountPerSecond: 1000 };
  },
});

it('returns what it quoted, and puts the seat back on sale', async () => {
  const [buyer, next] = await newBuyers(railhead, 2);
  const order = await buy(buyer!);
  const quote = await buyer!.call(refundApi.quoteRefund, refundOf(order));
  expect(quote.fee).toBeGreaterThan(0);
  expect(await ticketStatuses(buyer!, order)).toEqual(['paid']);
  expect(await refund(buyer!, order)).toEqual(quote);
  await next!.book({ preferences: sameSeatAs(order.tickets[0]!) });
  expect((await readOrder(buyer!, order)).status).toBe('refunded');
  await untilReturned(buyer!, order, order.total - quote.fee);
});

it('refunds namesakes one at a time, adding up to the payment less fees', async () => {
  const buyer = await signUp(railhead);
  await addPassenger(buyer);
  await addPassenger(buyer);
  const classes = ['second', 'first', 'second'];
  const passengers = buyer.passengerIds.map((passengerId, index) => ({
    passengerId,
    seatClass: classes[index]!,
  }));
  const order = await buy(buyer, { runId: g71(4), from: 'GMP', to: 'HFF', passengers });
  const refunds = [];
  for (const [index, ticket] of order.tickets.entries()) {
    refunds.push(await refund(buyer, order, [ticket]));
    expect(await ticketStatuses(buyer, order)).toEqual(
      classes.map((_, each) => (each <= index ? 'refunded' : 'paid')),
    );
  }
  expect(refunds.map(({ amount, fee }) => amount + fee)).toEqual(
    order.tickets.map(({ fare }) => fare),
  );
  await untilReturned(buyer, order, order.total - sumOf(refunds, ({ fee }) => fee));
});

it('answers one Idempotency-Key with one refund', async () => {
  const buyer = await newBuyer(railhead, 2);
  const order = await buy(buyer, { party: 2 });
  const idempotencyKey = randomUUID();
  const call = { ...refundOf(order, order.tickets.slice(0, 1)), idempotencyKey };
  const answers = await Promise.all(
    Array.from({ length: 10 }, () => buyer.call(refundApi.refundTickets, call)),
  );
  expect(answers).toEqual(Array(10).fill(answers[0]));
  expect(await buyer.outcome(refundApi.refundTickets, { ...refundOf(order), idempotencyKey })).toBe(
    'idempotency_key_reused',
  );
  expect(await untilReturned(buyer, order, answers[0]!.amount)).toHaveLength(1);
});

it('refuses a refund whose fee is above maxFee', async () => {
  const buyer = await newBuyer(railhead);
  const order = await buy(buyer);
  const { params, body } = refundOf(order);
  const { fee } = await buyer.call(refundApi.quoteRefund, { params, body });
  const idempotencyKey = randomUUID();
  const upTo = (maxFee: number) =>
    buyer.outcome(refundApi.refundTickets, { params, body: { ...body, maxFee }, idempotencyKey });
  expect(await upTo(fee - 1)).toBe('fee_too_high');
  expect(await ticketStatuses(buyer, order)).toEqual(['paid']);
  expect(await upTo(fee)).toBe('accepted');
  expect(await upTo(fee + 1)).toBe('accepted');
  expect(await untilReturned(buyer, order, order.total - fee)).toHaveLength(1);
});

it('refuses a change whose fee is above maxFee', async () => {
  const buyer = await newBuyer(railhead);
  const order = await buy(buyer, { runId: g71(4), seatClass: 'first' });
  const { params, body } = changeOf(order, { runId: g71(5), seatClass: 'second' });
  const { fee } = await buyer.call(ticketChangeApi.quoteChange, { params, body });
  const upTo = (maxFee: number) =>
    buyer.outcome(ticketChangeApi.changeTickets, { params, body: { ...body, maxFee } });
  expect(await upTo(fee - 1)).toBe('fee_too_high');
  expect(await ticketStatuses(buyer, order)).toEqual(['paid']);
  expect(await upTo(fee)).toBe('accepted');
  expect(await ticketStatuses(buyer, order)).toEqual(['changed', 'paid']);
});

it('lets no refund or change leave a child to travel alone', async () => {
  const buyer = await newBuyer(railhead);
  await addPassenger(buyer, residentId('2022-01-01'));
  const order = await buy(buyer, { party: 2 });
  const ofAdult = order.tickets.filter(({ passenger }) => passenger.category === 'adult');
  const changeTo = (trip: object) =>
    buyer.outcome(ticketChangeApi.quoteChange, changeOf({ ...order, tickets: ofAdult }, trip));
  expect([
    await buyer.outcome(refundApi.quoteRefund, refundOf(order, ofAdult)),
    await buyer.outcome(refundApi.refundTickets, refundOf(order, ofAdult)),
    await changeTo({ runId: g71(11) }),
    await changeTo({ seatClass: 'first' }),
  ]).toEqual(['invalid_party', 'invalid_party', 'invalid_party', 'accepted']);
  await refund(buyer, order);
  expect(await ticketStatuses(buyer, order)).toEqual(['refunded', 'refunded']);
});

it('lets one of many racing refunds through', async () => {
  const buyer = await newBuyer(railhead);
  const order = await buy(buyer, { runId: g71(12) });
  const outcomes = await Promise.all(
    Array.from({ length: 10 }, () => buyer.outcome(refundApi.refundTickets, refundOf(order))),
  );
  expect(outcomes.sort()).toEqual(['accepted', ...Array(9).fill('ticket_not_valid')]);
  await untilReturned(buyer, order, order.total);
});

it('refuses all of a refund if any ticket is wrong, or the order is not yours', async () => {
  const [buyer, stranger] = await newBuyers(railhead, 2);
  const [order, unpaid] = [await buy(buyer!), await stranger!.book()];
  const mixed = refundOf(order, [...order.tickets, ...unpaid.tickets]);
  expect(await buyer!.outcome(refundApi.refundTickets, mixed)).toBe('unknown_ticket');
  expect(await stranger!.outcome(refundApi.refundTickets, refundOf(unpaid))).toBe(
    'ticket_not_valid',
  );
  expect(await stranger!.outcome(refundApi.refundTickets, refundOf(order))).toBe('not_found');
  expect(await stranger!.outcome(refundApi.quoteRefund, refundOf(order))).toBe('not_found');
  expect(await ticketStatuses(buyer!, order)).toEqual(['paid']);
});

it("pays a clerk's refund out of the till", async () => {
  const [buyer, clerk] = [await newBuyer(railhead), await signInAs(railhead, 'clerk')];
  const order = await buy(buyer);
  const { amount } = await refund(clerk, order);
  expect(await untilReturned(buyer, order, amount)).toMatchObject([{ provider: 'cash' }]);
  expect((await clerk.call(ledgerApi.listTills)).tills).toMatchObject([{ paidOut: amount }]);
});

it("frees a document from a stranger's ticket, and returns the money to the stranger", async () => {
  const [holder, stranger] = [await signUp(railhead), await signUp(railhead)];
  const clerk = await signInAs(railhead, 'clerk');
  const { document } = holder.details;
  await addPassenger(stranger, document);
  const order = await buy(stranger);
  expect(await holder.tryBook()).toBe('trip_conflict');

  const call = { ...byId(order.tickets[0]!), body: { document } };
  const wrong = { ...call, body: { document: stranger.details.document } };
  expect(await holder.outcome(refundApi.revokeTicket, call)).toBe('forbidden');
  expect(await clerk.outcome(refundApi.revokeTicket, wrong)).toBe('document_mismatch');
  const { amount } = await clerk.call(refundApi.revokeTicket, call);
  expect(await holder.tryBook()).toBe('accepted');
  expect(await untilReturned(stranger, order, amount)).toMatchObject([{ provider: 'sandbox' }]);
});

describe('the fee for G71, which leaves at 07:40', () => {
  let buyer: Buyer;
  const orders = new Map<number, Order>();
  beforeAll(async () => {
    buyer = await newBuyer(railhead);
    for (const day of [3, 4, 5, 11]) orders.set(day, await buy(buyer, { runId: g71(day) }));
  });

  it.each([
    ['03T07:39:50', 5, 5],
    ['03T07:39:50', 4, 10],
    ['03T07:39:50', 3, 20],
    ['03T07:40:01', 5, 10],
    ['03T07:40:01', 4, 20],
    ['03T23:59:50', 11, 0],
    ['04T00:00:00', 11, 5],
  ])('at %s for day %i is %i%%', async (time, day, percent) => {
    railhead.clock.set(`2030-06-${time}+08:00`);
    const order = orders.get(day)!;
    const { fee } = await buyer.call(refundApi.quoteRefund, refundOf(order));
    expect(fee).toBe(Math.round((order.total * percent) / 100 / 50) * 50);
  });

  it('is not asked after departure: there is no refund', async () => {
    expect(await buyer.outcome(refundApi.refundTickets, refundOf(orders.get(3)!))).toBe('too_late');
  });
});
