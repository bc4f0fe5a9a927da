import {
  type Accommodation,
  accommodationsOf,
  type BerthLevel,
  type Formation,
  type PassengerCategory,
  type Rules,
} from '#contracts';
import { sharesOf } from './categories.js';
import type { FareSource, FareStop } from './fare-source.js';
import { cheaper } from './pair-fares.js';
import { percentOf } from './rounding.js';

export interface FareQuery {
  readonly from: FareStop;
  readonly to: FareStop;
  readonly seatClass: string;
  /** The cheapest level unless given. */
  readonly berth?: BerthLevel | undefined;
  readonly category: PassengerCategory;
}

/** The sources of a class and berth level, in the order in which they are asked. */
export type SourceFinder = (seatClass: string, berth: BerthLevel | undefined) => FareSource[];

interface ClassFares {
  readonly accommodation: Accommodation;
  readonly shares: Readonly<Record<PassengerCategory, number>>;
  readonly levels: Map<BerthLevel | undefined, readonly FareSource[]>;
}

/** The fares of one train. */
export class Fares {
  readonly #classes = new Map<string, ClassFares>();
  readonly #step: number;

  constructor(formation: Formation, findSources: SourceFinder, rules: Rules, step: number) {
    this.#step = step;
    for (const { carriage } of formation) {
      for (const [seatClass, accommodation] of accommodationsOf(carriage)) {
        const fares: ClassFares = this.#classes.get(seatClass) ?? {
          accommodation,
          shares: sharesOf(rules, seatClass),
          levels: new Map(),
        };
        const hasBerths = carriage.kind === 'berths' && accommodation === 'berths';
        for (const berth of hasBerths ? carriage.levels : [undefined]) {
          if (!fares.levels.has(berth)) fares.levels.set(berth, findSources(seatClass, berth));
        }
        this.#classes.set(seatClass, fares);
      }
    }
  }

  /** Whether no class has anything to take a fare from. */
  get isEmpty(): boolean {
    return [...this.#classes.values()].every(
      ({ levels }) => [...levels.values()].flat().length === 0,
    );
  }

  /** The fare in minor units, or undefined when the train doesn't sell this. */
  price(query: FareQuery): number | undefined {
    const fares = this.#classes.get(query.seatClass);
    if (!fares) return undefined;
    const fare = this.#priceIn(fares, query);
    return fare === undefined && fares.accommodation === 'standing'
      ? this.#cheapestSeat(query)
      : fare;
  }

  #cheapestSeat(query: FareQuery): number | undefined {
    let cheapest: number | undefined;
    for (const fares of this.#classes.values()) {
      if (fares.accommodation === 'seats')
        cheapest = cheaper(cheapest, this.#priceIn(fares, query));
    }
    return cheapest;
  }

  #priceIn({ levels, shares }: ClassFares, query: FareQuery): number | undefined {
    let full: number | undefined;
    for (const [berth, sources] of levels) {
      if (berth && query.berth && berth !== query.berth) continue;
      full = cheaper(full, firstFare(sources, query));
    }
    const share = shares[query.category];
    if (full === undefined || share === 100) return full;
    return Math.min(full, percentOf(full, share, this.#step));
  }
}

function firstFare(sources: readonly FareSource[], { from, to }: FareQuery): number | undefined {
  for (const source of sources) {
    const fare = source(from, to);
    if (fare !== undefined) return fare;
  }
  return undefined;
}
