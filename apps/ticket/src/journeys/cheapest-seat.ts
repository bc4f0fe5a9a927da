import { Problem, type SalesChannel } from '#contracts';
import type { Trip } from '#timetable';
import type { SearchShelf } from '../stock/offer.js';
import { offerOf, offerOnSaleChain } from '../stock/trip-chain.js';

/** The lowest adult fare at which a sales channel could buy a trip now. */
export function cheapestSeat(
  shelf: SearchShelf,
  trip: Trip,
  channel: SalesChannel,
): number | undefined {
  const offer = offerOf(shelf, trip, channel);
  if (!offer || offerOnSaleChain.run(offer) instanceof Problem) return undefined;
  let cheapest: number | undefined;
  for (const seatClass of offer.stock.layouts.keys()) {
    const fare = offer.fare(seatClass);
    if (fare === undefined || fare >= (cheapest ?? Infinity)) continue;
    if (offer.remaining(seatClass) > 0) cheapest = fare;
  }
  return cheapest;
}
