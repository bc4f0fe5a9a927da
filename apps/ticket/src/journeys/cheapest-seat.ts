import { Problem, type SalesChannel } from '#contracts';
import { layoutsOf } from '#inventory';
import type { ListFareOf, Trip } from '#timetable';
import type { Catalog } from '../catalog/catalog.js';
import type { Shelf } from '../stock/offer.js';
import { tripOnSaleChain, tripRequestOf } from '../stock/trip-chain.js';

/** The lowest adult fare at which a sales channel could buy a trip now. */
export function cheapestSeat(shelf: Shelf, trip: Trip, channel: SalesChannel): number | undefined {
  const offer = tripOnSaleChain.run({ shelf, trip: tripRequestOf(trip), channel });
  if (offer instanceof Problem) return undefined;
  let cheapest: number | undefined;
  for (const seatClass of offer.stock.layouts.keys()) {
    const fare = offer.fare(seatClass);
    if (fare === undefined || fare >= (cheapest ?? Infinity)) continue;
    if (offer.remaining(seatClass) > 0) cheapest = fare;
  }
  return cheapest;
}

/** The lowest adult fare of a trip, whether or not seats are left. */
export function listFares({ products }: Catalog): ListFareOf {
  return (train, from, to) => {
    const product = products.forTrain(train);
    if ('refusal' in product) return undefined;
    let cheapest: number | undefined;
    for (const seatClass of layoutsOf(product.formation).keys()) {
      const fare = product.fares.price({ from, to, seatClass, category: 'adult' });
      if (fare !== undefined && fare < (cheapest ?? Infinity)) cheapest = fare;
    }
    return cheapest;
  };
}
