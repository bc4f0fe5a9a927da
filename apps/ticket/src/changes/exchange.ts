import { Problem, type Booking, type ReplacementQuery, type SalesChannel } from '#contracts';
import { firstRefusal } from '#platform';
import { itemAt } from '#timetable';
import { askForClaims, clashOf } from '../booking/claims.js';
import { classesAreSold, type Want } from '../booking/demands.js';
import { allocate, type Allocation, type Rider } from '../booking/seating.js';
import type { Facts } from '../stock/facts.js';
import type { Shelf } from '../stock/offer.js';
import { tripOnSaleChain } from '../stock/trip-chain.js';

/** New seats wanted for the passengers of some of an order's tickets. */
export class Exchange {
  readonly riders: Rider[];

  constructor(
    private readonly query: ReplacementQuery,
    private readonly channel: SalesChannel,
    { order, fingerprints }: Booking,
  ) {
    this.riders = query.tickets.map(({ ticketId, seatClass }) => {
      const index = order.tickets.findIndex(({ id }) => id === ticketId);
      const replaces = order.tickets[index];
      if (!replaces)
        throw new Problem('not_found', `Ticket ${ticketId} was not sold with this order`);
      const traveller = {
        ...replaces.passenger,
        birthDate: null,
        fingerprint: itemAt(fingerprints, index),
      };
      return { traveller, seatClass, replaces };
    });
  }

  wantsOn(shelf: Shelf): [Want] | Problem {
    const offer = tripOnSaleChain.run({ shelf, trip: this.query, channel: this.channel });
    if (offer instanceof Problem) return offer;
    const seatClasses = this.riders.map(({ seatClass }) => seatClass);
    const want = { offer, seatClasses, preferences: this.query.preferences };
    return classesAreSold(want) ?? [want];
  }

  ask(facts: Facts, { now }: Shelf): void {
    askForClaims(
      facts,
      this.riders.map(({ traveller }) => traveller),
      now,
    );
  }

  allocate(facts: Facts, { offer, preferences }: Want): Allocation[] | Problem {
    const { riders } = this;
    const documents = new Set(riders.map(({ traveller }) => traveller.fingerprint));
    if (documents.size < riders.length) {
      return new Problem('invalid_party', "Change one passenger's tickets one at a time");
    }
    const clash = firstRefusal(riders, ({ traveller, replaces }) =>
      clashOf(facts, offer, traveller, replaces?.id),
    );
    return clash ?? allocate({ offer, riders, preferences });
  }
}
