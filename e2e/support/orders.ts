import { orderApi, refundApi, sumOf, ticketChangeApi } from '#contracts';
import type { ChangeRequest, Order, Ticket } from '#contracts';
import { g71, type Buyer, type Trip } from './buyers.js';
import type { Client } from './client.js';
import { eventually } from './eventually.js';
import { moneyOf, pay } from './payments.js';
import { untilShown } from './search.js';

export const byId = ({ id }: { id: string }) => ({ params: { id } });

export function readOrder(client: Client, order: { id: string }) {
  return client.call(orderApi.getOrder, byId(order));
}

export function cancelOrder(client: Client, order: { id: string }) {
  return client.call(orderApi.cancelOrder, byId(order));
}

export async function ticketStatuses(client: Client, order: { id: string }) {
  return (await readOrder(client, order)).tickets.map(({ status }) => status);
}

export function untilStatus(client: Client, order: { id: string }, status: Order['status']) {
  return eventually(async () => expect((await readOrder(client, order)).status).toBe(status));
}

/** Books and pays. */
export async function buy(buyer: Buyer, trip?: Trip) {
  const order = await buyer.book(trip);
  await pay(buyer, order.id);
  return readOrder(buyer, order);
}

/** The arguments of a refund or its quote. */
export function refundOf(order: Order, tickets: Ticket[] = order.tickets) {
  return { ...byId(order), body: { ticketIds: tickets.map(({ id }) => id) } };
}

export function refund(client: Client, order: Order, tickets?: Ticket[]) {
  return client.call(refundApi.refundTickets, refundOf(order, tickets));
}

type NewTrip = Partial<ChangeRequest> & { seatClass?: string };

/** The arguments of a change or its quote: all tickets, as they are unless told otherwise. */
export function changeOf(order: Order, { seatClass, ...differences }: NewTrip) {
  const [{ runId, from, to }] = order.tickets as [Ticket];
  const tickets = order.tickets.map((ticket) => ({
    ticketId: ticket.id,
    seatClass: seatClass ?? ticket.seatClass,
  }));
  return { ...byId(order), body: { runId, from: from.code, to: to.code, tickets, ...differences } };
}

export function change(client: Client, order: Order, trip: NewTrip) {
  return client.call(ticketChangeApi.changeTickets, changeOf(order, trip));
}

/** Waits until this much of an order's money has been paid back, and answers with the refunds. */
export function untilReturned(client: Client, order: { id: string }, amount: number) {
  return eventually(async () => {
    const { refunds } = await moneyOf(client, order.id);
    const paid = refunds.filter(({ paidAt }) => paidAt);
    expect(sumOf(paid, (each) => each.amount)).toBe(amount);
    return refunds;
  });
}

/** Waits until G71 has this many seats from end to end on a day of June 2030. */
export function untilRemaining(client: Client, day: number, seatClass: string, count: number) {
  return untilShown(client, { runId: g71(day), seatClass }, { remaining: count });
}

/** A wish that only one seat meets. */
export function sameSeatAs({ seats: [place] }: Ticket) {
  return { seats: [{ carriage: place!.carriage, seat: place!.seat! }], required: true };
}
