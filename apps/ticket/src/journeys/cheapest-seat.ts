import { Problem, type SalesChannel } from '#contracts';
import { itemAt, type Trip } from '#timetable';
import type { Offer, SearchShelf } from '../stock/offer.js';
import { offerOf, offerOnSaleChain } from '../stock/trip-chain.js';

/** The lowest adult fare at which a sales channel could buy a trip now. */
export function cheapestSeat(
  shelf: SearchShelf,
  trip: Trip,
  channel: SalesChannel,
): number | undefined {
  const offer = offerOf(shelf, trip, channel);
  if (!offer || !keepsTimes(offer, trip)) return undefined;
  if (offerOnSaleChain.run(offer) instanceof Problem) return undefined;
  let cheapest: number | undefined;
  for (const seatClass of offer.stock.layouts.keys()) {
    const fare = offer.fare(seatClass);
    if (fare === undefined || fare >= (cheapest ?? Infinity)) continue;
    if (offer.remaining(seatClass) > 0) cheapest = fare;
  }
  return cheapest;
}

/** A search connects trains by the timetable, but a run that is kept as sold has its old times. */
function keepsTimes(offer: Offer, { run, from, to }: Trip): boolean {
  return (
    offer.from.departsAt === itemAt(run.stops, from).departsAt &&
    offer.to.arrivesAt === itemAt(run.stops, to).arrivesAt
  );
}
