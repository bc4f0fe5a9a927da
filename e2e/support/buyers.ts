import { bookingApi, userApi, type BookingRequest } from '#contracts';
import { Client } from './client.js';
import type { Railhead } from './railhead.js';

/** G71 on a day of June 2030. When a suite starts, the 3rd to the 16th are on sale. */
export const g71 = (day: number) => `G71_203006${String(day).padStart(2, '0')}`;

export interface Trip extends Partial<BookingRequest> {
  seatClass?: string;
  /** How many of the buyer's passengers travel. */
  party?: number;
}

/** A signed-in passenger account with saved passengers. */
export class Buyer extends Client {
  constructor(
    url: string,
    token: string,
    readonly accountId: string,
    readonly passengerIds: string[],
  ) {
    super(url, token);
  }

  /** One second-class seat on G71 from end to end, unless told otherwise. */
  booking({ seatClass = 'second', party = 1, ...rest }: Trip = {}): BookingRequest {
    const passengers = this.passengerIds
      .slice(0, party)
      .map((passengerId) => ({ passengerId, seatClass }));
    return { runId: g71(10), from: 'BXP', to: 'IOQ', passengers, ...rest };
  }

  book(trip?: Trip) {
    return this.call(bookingApi.book, { body: this.booking(trip) });
  }

  /** The code of the refusal, or "accepted". */
  tryBook(trip?: Trip) {
    return this.outcome(bookingApi.book, { body: this.booking(trip) });
  }
}

export async function newBuyers(railhead: Railhead, count: number, passengersEach = 1) {
  const seeded = await railhead.internal(userApi.seedBuyers, { body: { count, passengersEach } });
  return seeded.map(
    (each) => new Buyer(railhead.url, each.accessToken, each.accountId, each.passengerIds),
  );
}

export async function newBuyer(railhead: Railhead, passengers = 1) {
  return (await newBuyers(railhead, 1, passengers))[0]!;
}
