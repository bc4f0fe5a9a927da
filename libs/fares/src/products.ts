import {
  type FareTable,
  type Formation,
  formationOf,
  type Operator,
  type Quota,
  type TrainSelector,
} from '#contracts';
import type { FareSource } from './fare-source.js';
import { Fares, type SourceFinder } from './fares.js';
import { tableFares, type ZoneFare, ZoneFares } from './pair-fares.js';
import { stepOf } from './rounding.js';
import { tariffFares } from './tariff.js';
import { trainMatcher, type TrainName } from './train-matcher.js';

/** What a train sells, and at what price. */
export interface Product {
  readonly type: string;
  readonly tags: readonly string[];
  /** One object for all the trains that run with a set. */
  readonly formation: Formation;
  readonly quotas: readonly Quota[];
  readonly fares: Fares;
}

interface NotForSale {
  readonly refusal: 'no_layout' | 'no_fare';
  readonly reason: string;
}

type TrainRule = Operator['trains'][number];
type Selection<Entry> = (train: TrainName) => Entry[];
type PricedTable = FareTable & { readonly index: number; readonly source: FareSource };

function selection<Entry extends TrainSelector>(
  entries: readonly Entry[],
): Selection<Omit<Entry, keyof TrainSelector>> {
  const matchers = entries.map(({ trains, routes, ...entry }) => ({
    entry,
    matches: trainMatcher({ trains, routes }),
  }));
  return (train) => matchers.filter(({ matches }) => matches(train)).map(({ entry }) => entry);
}

/** Applies an operator file to trains. */
export class Products {
  readonly #operator: Operator;
  readonly #formations: ReadonlyMap<string | undefined, Formation>;
  readonly #zoneFares: ZoneFares;
  readonly #rulesFor: Selection<TrainRule>;
  readonly #quotasFor: Selection<Quota>;
  readonly #tablesFor: Selection<PricedTable>;
  // By route, then number: a journey search asks too often to join the two in a key.
  readonly #products = new Map<string | undefined, Map<string, Product | NotForSale>>();
  // Thousands of trains are priced alike.
  readonly #fares = new Map<string, Fares>();

  constructor(operator: Operator, zoneFares: readonly ZoneFare[] = []) {
    const { sets, carriages, currency, fareTables } = operator;
    this.#operator = operator;
    this.#formations = new Map(
      Object.entries(sets).map(([id, set]) => [id, formationOf(set, carriages)]),
    );
    this.#zoneFares = new ZoneFares(zoneFares, currency);
    this.#rulesFor = selection(operator.trains);
    this.#quotasFor = selection(operator.quotas);
    this.#tablesFor = selection(
      fareTables.map((table, index) => ({ ...table, index, source: tableFares(table, currency) })),
    );
  }

  forTrain(train: TrainName): Product | NotForSale {
    let product = this.#products.get(train.route)?.get(train.trainNumber);
    if (!product) {
      product = this.#describe(train);
      const ofRoute = this.#products.get(train.route) ?? new Map<string, Product | NotForSale>();
      this.#products.set(train.route, ofRoute.set(train.trainNumber, product));
    }
    return product;
  }

  #describe(train: TrainName): Product | NotForSale {
    // Applied last to first, so that the first rule to give a setting wins.
    const rule = this.#rulesFor(train).reduceRight((later, each) => ({ ...later, ...each }), {});
    const formation = this.#formations.get(rule.set);
    if (!formation) {
      return { refusal: 'no_layout', reason: 'No rule under trains gives it a set of carriages' };
    }
    const fares = this.#faresOf(train, rule, formation);
    if (fares.isEmpty) {
      const reason = `No tariff, fare table or fare of the feed in ${this.#operator.currency} prices its classes`;
      return { refusal: 'no_fare', reason };
    }
    const { type = 'other', tags = [] } = rule;
    return { type, tags, formation, quotas: this.#quotasFor(train), fares };
  }

  #faresOf(train: TrainName, rule: TrainRule, formation: Formation): Fares {
    const { currency, rules, tariffs } = this.#operator;
    const tariff = rule.tariff === undefined ? undefined : tariffs[rule.tariff];
    const tables = this.#tablesFor(train);
    const findSources: SourceFinder = (seatClass, berth) => {
      const sources = tables
        .filter((table) => table.seatClass === seatClass && (table.berth ?? berth) === berth)
        .map((table) => table.source);
      const general = tariff
        ? tariffFares(tariff, seatClass, berth, currency)
        : this.#zoneFares.onRoute(train.route);
      return general ? [...sources, general] : sources;
    };
    const key = JSON.stringify([
      rule.set,
      rule.tariff ?? [train.route],
      tables.map(({ index }) => index),
    ]);
    const fares =
      this.#fares.get(key) ??
      new Fares(formation, findSources, rules, stepOf(tariff?.roundTo ?? 0, currency));
    this.#fares.set(key, fares);
    return fares;
  }
}
