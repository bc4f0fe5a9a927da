import {
  berthLevelSchema,
  dateInZone,
  daysBetween,
  isoInZone,
  MINUTE,
  Problem,
  type ClassOffer,
  type SalesChannel,
  type SeatFilter,
  type TrainOffer,
} from '#contracts';
import type { Trip } from '#timetable';
import type { Offer, Shelf } from '../stock/offer.js';
import { hasNoSoldTwin, tripChain, tripRequestOf } from '../stock/trip-chain.js';

/** Nothing for a trip that can no longer be bought. */
export function offerFor(shelf: Shelf, trip: Trip, channel: SalesChannel): Offer | undefined {
  const offer = tripChain.run({ shelf, trip: tripRequestOf(trip), channel });
  if (offer instanceof Problem) return undefined;
  return offer.stock.state.status === 'cancelled' || shelf.now >= offer.window.closesAt
    ? undefined
    : offer;
}

export function presentOffer(offer: Offer, filter?: SeatFilter): TrainOffer {
  const { from, to, legs, stock, product, shelf } = offer;
  const { opensAt } = offer.window;
  const isSuspended = stock.state.status !== 'open' || hasNoSoldTwin(offer) !== undefined;
  const sale = isSuspended ? 'suspended' : shelf.now < opensAt ? 'not-yet' : 'open';
  return {
    ...offer.summary(),
    type: product.type,
    tags: [...product.tags],
    durationMinutes: Math.round((to.arrivesAt - from.departsAt) / MINUTE),
    daysOvernight: daysBetween(offer.travelDate, dateInZone(to.arrivesAt, to.timeZone)),
    startsHere: legs.from === 0,
    endsHere: legs.to === stock.run.stops.length - 1,
    sale,
    saleOpensAt: isoInZone(opensAt, from.timeZone),
    classes: inOperatorsOrder(offer).flatMap(
      (seatClass) => presentClass(offer, seatClass, sale === 'open', filter) ?? [],
    ),
  };
}

function inOperatorsOrder({ shelf, stock }: Offer): string[] {
  return Object.keys(shelf.catalog.settings.classes).filter((each) => stock.layouts.has(each));
}

function presentClass(
  offer: Offer,
  seatClass: string,
  isOpen: boolean,
  filter?: SeatFilter,
): ClassOffer | undefined {
  const fare = offer.fare(seatClass);
  if (fare === undefined) return undefined;
  const remaining = isOpen ? offer.remaining(seatClass) : 0;
  return {
    seatClass,
    remaining: filter && remaining > 0 ? offer.remaining(seatClass, filter) : remaining,
    remainingWithSeatChange: isOpen ? offer.remainingWithSeatChange(seatClass) : 0,
    fare,
    berths:
      offer.stock.layout(seatClass).kind === 'berths' ? berthFares(offer, seatClass) : undefined,
    waitlist: isOpen && remaining === 0 && offer.shelf.catalog.rules.waitlist.maxRequests > 0,
  };
}

function berthFares(offer: Offer, seatClass: string): ClassOffer['berths'] {
  return berthLevelSchema.options.flatMap((berth) => {
    const fare = offer.fare(seatClass, 'adult', berth);
    return fare === undefined ? [] : { berth, fare };
  });
}
