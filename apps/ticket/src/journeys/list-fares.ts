import type { Products } from '#fares';
import { layoutsOf } from '#inventory';
import { ListFares, type ListFareOf } from '#timetable';
import type { Catalog } from '../catalog/catalog.js';
import { remember } from '../stock/remember.js';

const byCatalog = new WeakMap<Catalog, ListFares>();

/** The lowest adult fare of each trip, whether or not seats are left. */
export function listFaresOf(catalog: Catalog): ListFares {
  const { timetable, products } = catalog;
  return remember(byCatalog, catalog, () => new ListFares(timetable, lowestFare(products)));
}

function lowestFare(products: Products): ListFareOf {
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
