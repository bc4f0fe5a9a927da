import {
  issuedTicketApi as api,
  passengerApi,
  refundApi,
  ticketChangeApi,
  type Ticket,
} from '#contracts';
import { addPassenger, residentId, signInAs, signUp } from './support/accounts.js';
import { g71, newBuyer, newBuyers } from './support/buyers.js';
import type { Client } from './support/client.js';
import { buy, byId, change, changeOf, refund, refundOf } from './support/orders.js';
import { ticketStatuses, untilStatus } from './support/orders.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({
  operator: (file) => {
    file.rules.rateLimits = { accountPerSecond: 1000 };
  },
});

let conductor: Client;
let clerk: Client;
beforeAll(async () => {
  [conductor, clerk] = [await signInAs(railhead, 'conductor'), await signInAs(railhead, 'clerk')];
});

const check = (shown: object, runId = g71(10)) =>
  conductor.call(api.checkBoarding, { body: { runId, ...shown } });
const codeOf = (client: Client, ticket: Ticket) => client.call(api.getBoardingCode, byId(ticket));

it("passes a paid ticket's code on its own run, and no forgery", async () => {
  const [buyer, other] = await newBuyers(railhead, 2);
  const [ticket] = (await buy(buyer!)).tickets;
  const [another] = (await buy(other!)).tickets;
  const { code } = await codeOf(buyer!, ticket!);
  expect(await check({ code })).toEqual({ valid: true, ticket, boardedBefore: false });
  expect(await check({ code: ` ${code.toLowerCase()}\n` })).toMatchObject({ valid: true });
  expect(await check({ code }, g71(11))).toMatchObject({ valid: false, reason: 'other_run' });
  for (const forged of [another!.id + code.slice(36), ticket!.id, '车票']) {
    expect(await check({ code: forged })).toEqual({ valid: false, reason: 'no_ticket' });
  }
  expect(await other!.outcome(api.getBoardingCode, byId(ticket!))).toBe('not_found');
  expect(await buyer!.outcome(api.checkBoarding, { body: { runId: g71(10), code } })).toBe(
    'forbidden',
  );
});

it('fails refunded and changed tickets, and passes the replacement', async () => {
  const buyer = await newBuyer(railhead, 2);
  const order = await buy(buyer, { party: 2 });
  const [first, second] = order.tickets as [Ticket, Ticket];
  const [refunded, changed] = [await codeOf(buyer, first), await codeOf(buyer, second)];
  await refund(buyer, order, [first]);
  const { tickets } = await change(buyer, { ...order, tickets: [second] }, { runId: g71(11) });
  expect(await check(refunded)).toMatchObject({ valid: false, reason: 'refunded' });
  expect(await check(changed)).toMatchObject({ valid: false, reason: 'changed' });
  expect(await check(await codeOf(buyer, tickets[0]!), g71(11))).toMatchObject({ valid: true });
});

it('checks a document, and finds the valid one among its tickets', async () => {
  const buyer = await signUp(railhead);
  const { document } = buyer.details;
  await refund(buyer, await buy(buyer));
  expect(await check({ document })).toMatchObject({ valid: false, reason: 'refunded' });
  const [ticket] = (await buy(buyer)).tickets;
  expect(await check({ document })).toMatchObject({ valid: true, ticket });
  expect(await check({ document: residentId() })).toEqual({ valid: false, reason: 'no_ticket' });
});

it('shows tickets that others bought for your document only once it is verified', async () => {
  const [holder, friend] = [await signUp(railhead), await signUp(railhead)];
  const { username: login, realName, document } = holder.details;
  await addPassenger(friend, document);
  const [own, gift] = [await buy(holder), await buy(friend, { runId: g71(11) })];
  const listed = [gift, own].map(({ id, tickets }) => ({ ...tickets[0], orderId: id }));
  expect((await holder.call(api.listOwnTickets)).tickets).toEqual(listed.slice(1));
  expect((await friend.call(api.listOwnTickets)).tickets).toEqual([]);
  expect(await holder.outcome(api.getBoardingCode, byId(gift.tickets[0]!))).toBe('not_found');

  await clerk.call(passengerApi.verifyDocument, { body: { login, realName, document } });
  expect((await holder.call(api.listOwnTickets)).tickets).toEqual(listed);
  expect(await check(await codeOf(holder, gift.tickets[0]!), g71(11))).toMatchObject({
    valid: true,
  });
  const search = { query: { page: 2, pageSize: 1 }, body: { document } };
  expect(await clerk.call(api.findTickets, search)).toMatchObject({
    tickets: listed.slice(1),
    total: 2,
  });
  expect(await friend.outcome(api.findTickets, search)).toBe('forbidden');
  expect((await clerk.call(api.listOwnTickets)).total).toBe(0);
});

it('lets nobody refund or change after boarding, and completes the order on arrival', async () => {
  const buyer = await newBuyer(railhead);
  const order = await buy(buyer, { runId: g71(3) });
  const code = await codeOf(buyer, order.tickets[0]!);
  railhead.clock.set('2030-06-03T07:30:00+08:00');
  await change(buyer, order, { runId: g71(4) });
  expect(await check(code, g71(3))).toMatchObject({ valid: true, boardedBefore: false });
  expect(await check(code, g71(3))).toMatchObject({ valid: true, boardedBefore: true });
  expect(await ticketStatuses(buyer, order)).toEqual(['paid', 'cancelled']);
  expect(await buyer.outcome(refundApi.refundTickets, refundOf(order))).toBe('already_boarded');
  expect(
    await buyer.outcome(ticketChangeApi.changeTickets, changeOf(order, { runId: g71(4) })),
  ).toBe('already_boarded');

  railhead.clock.set('2030-06-03T17:53:00+08:00');
  await untilStatus(buyer, order, 'completed');
  expect(await ticketStatuses(buyer, order)).toEqual(['used', 'cancelled']);
});
