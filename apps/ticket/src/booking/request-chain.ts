import { Problem, type BookingRequest, type SalesChannel } from '#contracts';
import { Chain, firstRefusal } from '#platform';
import type { Shelf } from '../stock/offer.js';
import { tripOnSaleChain } from '../stock/trip-chain.js';
import { partsConnect } from './connection-rules.js';
import { classesAreSold, type Want } from './demands.js';
import { nobodyIsListedTwice, partyIsNotTooLarge } from './party-rules.js';

interface Subject {
  readonly shelf: Shelf;
  readonly request: BookingRequest;
  readonly channel: SalesChannel;
}

/** The checks of a booking that need nothing stored. It gives what is wanted on each run. */
export const requestChain = Chain.of<Subject>()
  .require(({ shelf, request }) =>
    partyIsNotTooLarge(shelf.catalog.rules, request.passengers.length),
  )
  .require(({ request }) =>
    nobodyIsListedTwice(request.passengers.map(({ passengerId }) => passengerId)),
  )
  .resolve(tripsAreOnSale)
  .require((wants) => firstRefusal(wants, classesAreSold))
  .require(partsConnect);

interface JourneyPart extends Pick<BookingRequest, 'runId' | 'from' | 'to' | 'preferences'> {
  seatClasses: string[];
}

export function partsOf({
  runId,
  from,
  to,
  preferences,
  passengers,
  connections = [],
}: BookingRequest): JourneyPart[] {
  const seatClasses = passengers.map(({ seatClass }) => seatClass);
  return [
    { runId, from, to, preferences, seatClasses },
    ...connections.map(({ seatClass, ...trip }) => ({
      ...trip,
      seatClasses: seatClasses.map((own) => seatClass ?? own),
    })),
  ];
}

function tripsAreOnSale({ shelf, request, channel }: Subject): Want[] | Problem {
  const wants: Want[] = [];
  for (const trip of partsOf(request)) {
    const offer = tripOnSaleChain.run({ shelf, trip, channel });
    if (offer instanceof Problem) return offer;
    wants.push({ offer, seatClasses: trip.seatClasses, preferences: trip.preferences });
  }
  return wants;
}
