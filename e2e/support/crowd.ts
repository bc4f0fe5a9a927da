import pLimit from 'p-limit';
import { bookingApi, searchApi, type Order } from '#contracts';
import type { Buyer, Trip } from './buyers.js';
import type { Client } from './client.js';

/** Does `work` for every item, a few hundred at a time. */
export function atOnce<Item, Result>(
  items: Item[],
  work: (item: Item, index: number) => Promise<Result>,
) {
  return pLimit(256).map(items, work);
}

/** Sends every buyer's booking, and answers with each one's order or the code of their refusal. */
export function rush(buyers: Buyer[], tripOf: (index: number) => Trip) {
  return atOnce(buyers, async (buyer, index): Promise<Order | string> => {
    const { status, body } = await buyer.send(bookingApi.book, {
      body: buyer.booking(tripOf(index)),
    });
    return status === 201 ? body : body.code;
  });
}

export const ordersIn = (outcomes: (Order | string)[]) =>
  outcomes.filter((each) => typeof each !== 'string');

export function tally(outcomes: (Order | string)[]) {
  const counts: Record<string, number> = {};
  for (const outcome of outcomes) {
    const kind = typeof outcome === 'string' ? outcome : 'booked';
    counts[kind] = (counts[kind] ?? 0) + 1;
  }
  return counts;
}

export async function stopsOf(client: Client, runId: string) {
  return (await client.call(searchApi.getRun, { params: { runId } })).stops.map(({ code }) => code);
}

/** For each class and seat, the leg numbers that these orders were sold, repeats included. */
export function legsSold(orders: Order[], stops: string[]) {
  const sold = new Map<string, number[]>();
  for (const { seatClass, seats } of orders.flatMap(({ tickets }) => tickets)) {
    for (const { carriage, seat, from, to } of seats) {
      const name = `${seatClass} ${carriage} ${seat}`;
      if (!sold.has(name)) sold.set(name, []);
      for (let leg = stops.indexOf(from); leg < stops.indexOf(to); leg++) sold.get(name)!.push(leg);
    }
  }
  return sold;
}

export function soldTwice(orders: Order[], stops: string[]) {
  return [...legsSold(orders, stops)]
    .filter(([, legs]) => new Set(legs).size < legs.length)
    .map(([seat]) => seat);
}
