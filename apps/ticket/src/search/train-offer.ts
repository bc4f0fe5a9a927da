import {
  berthLevelSchema,
  dateInZone,
  daysBetween,
  isoInZone,
  MINUTE,
  type ClassOffer,
  type SalesChannel,
  type SeatFilter,
  type TrainOffer,
} from '#contracts';
import type { Trip } from '#timetable';
import type { Offer, SearchShelf } from '../stock/offer.js';
import { hasNoSoldTwin, offerOf } from '../stock/trip-chain.js';

/** Nothing for a trip that can no longer be bought. */
export function offerFor(shelf: SearchShelf, trip: Trip, channel: SalesChannel): Offer | undefined {
  const offer = offerOf(shelf, trip, channel);
  if (!offer || offer.stock.state.status === 'cancelled') return undefined;
  return shelf.now < offer.window.closesAt ? offer : undefined;
}

export function presentOffer(offer: Offer, filter?: SeatFilter): TrainOffer {
  const { from, to, legs, stock, product, shelf } = offer;
  const { opensAt } = offer.window;
  const isSuspended = stock.state.status !== 'open' || hasNoSoldTwin(offer) !== undefined;
  const sale = isSuspended ? 'suspended' : shelf.now < opensAt ? 'not-yet' : 'open';
  const summary = offer.summary();
  // Spelt out, since an object that starts with a spread is slow both to build and to serialise.
  return {
    runId: summary.runId,
    trainNumber: summary.trainNumber,
    from: summary.from,
    to: summary.to,
    departsAt: summary.departsAt,
    arrivesAt: summary.arrivesAt,
    type: product.type,
    tags: [...product.tags],
    durationMinutes: Math.round((to.arrivesAt - from.departsAt) / MINUTE),
    daysOvernight: daysBetween(offer.travelDate, dateInZone(to.arrivesAt, to.timeZone)),
    startsHere: legs.from === 0,
    endsHere: legs.to === stock.run.stops.length - 1,
    sale,
    saleOpensAt: isoInZone(opensAt, from.timeZone),
    classes: Object.keys(shelf.catalog.settings.classes)
      .map((seatClass) => presentClass(offer, seatClass, sale === 'open', filter))
      .filter((each) => each !== undefined),
  };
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
  const fares: ClassOffer['berths'] = [];
  for (const berth of berthLevelSchema.options) {
    const fare = offer.fare(seatClass, 'adult', berth);
    if (fare !== undefined) fares.push({ berth, fare });
  }
  return fares;
}
