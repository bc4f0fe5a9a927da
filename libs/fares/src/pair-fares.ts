import { type FareTable, toMinorUnits } from '#contracts';
import type { FareSource } from './fare-source.js';

/** A fare from the feed. A route or zone that it leaves out is any. */
export interface ZoneFare {
  readonly route?: string | undefined;
  readonly fromZone?: string | undefined;
  readonly toZone?: string | undefined;
  readonly price: string;
  readonly currency: string;
}

type Place = string | undefined;

class PairFares {
  readonly #fares = new Map<Place, Map<Place, number>>();

  get(from: Place, to: Place): number | undefined {
    return this.#fares.get(from)?.get(to);
  }

  set(from: Place, to: Place, fare: number): void {
    const row = this.#fares.get(from) ?? new Map<Place, number>();
    this.#fares.set(from, row.set(to, fare));
  }
}

export function cheaper(one: number | undefined, other: number | undefined): number | undefined {
  return one === undefined || (other !== undefined && other < one) ? other : one;
}

export function tableFares(table: FareTable, currency: string): FareSource {
  const pairs = new PairFares();
  for (const [from, row] of Object.entries(table.fares)) {
    for (const [to, fare] of Object.entries(row)) pairs.set(from, to, toMinorUnits(fare, currency));
  }
  return (from, to) =>
    pairs.get(from.code, to.code) ?? (table.bothWays ? pairs.get(to.code, from.code) : undefined);
}

/** The feed's fares in one currency, by route. Of several that fit a trip, the cheapest holds. */
export class ZoneFares {
  readonly #byRoute = new Map<string | undefined, PairFares>();

  constructor(fares: readonly ZoneFare[], currency: string) {
    for (const { route, fromZone, toZone, ...fare } of fares) {
      if (fare.currency !== currency) continue;
      const pairs = this.#byRoute.get(route) ?? new PairFares();
      const price = toMinorUnits(fare.price, currency);
      pairs.set(fromZone, toZone, Math.min(price, pairs.get(fromZone, toZone) ?? price));
      this.#byRoute.set(route, pairs);
    }
  }

  onRoute(route: string | undefined): FareSource | undefined {
    const lists = [...new Set([route, undefined])].flatMap((key) => this.#byRoute.get(key) ?? []);
    if (lists.length === 0) return undefined;
    return ({ fareZone: from }, { fareZone: to }) => {
      let fare: number | undefined;
      for (const pairs of lists) {
        fare = cheaper(fare, cheaper(pairs.get(from, to), pairs.get(from, undefined)));
        fare = cheaper(fare, cheaper(pairs.get(undefined, to), pairs.get(undefined, undefined)));
      }
      return fare;
    };
  }
}
