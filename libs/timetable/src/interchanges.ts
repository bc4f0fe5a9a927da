import { groupBy } from '#contracts';
import { itemAt } from './item-at.js';
import type { StationData, TransferData } from './timetable-data.js';

/** A way from the station where one train arrives to the station where the next one leaves. */
export interface Interchange {
  from: number;
  to: number;
  kind: 'station' | 'city' | 'feed';
  /** The feed's rules for it: the most specific first, and among equals the strictest. */
  rules: readonly TransferData[];
}

/** Shared, so that a search doesn't wait for memory to learn that a list is empty. */
const NO_RULES: readonly TransferData[] = [];

function specificity(rule: TransferData): number {
  const weigh = (train?: string, route?: string): number => (train ? 3 : Number(Boolean(route)));
  return weigh(rule.fromTrain, rule.fromRoute) + weigh(rule.toTrain, rule.toRoute);
}

function byPrecedence(a: TransferData, b: TransferData): number {
  return (
    specificity(b) - specificity(a) ||
    Number(b.forbidden ?? false) - Number(a.forbidden ?? false) ||
    (b.seconds ?? 0) - (a.seconds ?? 0)
  );
}

/** Where passengers can change trains. Stations are positions in the timetable's stations. */
export class Interchanges {
  private readonly cities: Map<string | undefined, number[]>;
  /** By the codes of both stations. */
  private readonly rulesFrom: Map<string, Map<string, TransferData[]>>;
  private readonly rulesInto: Map<string, TransferData[]>;
  private readonly knownFrom: (Interchange[] | undefined)[];
  private readonly knownInto: (Interchange[] | undefined)[];

  constructor(
    private readonly stations: readonly StationData[],
    private readonly positions: ReadonlyMap<string, number>,
    transfers: TransferData[],
  ) {
    this.knownFrom = stations.map(() => undefined);
    this.knownInto = stations.map(() => undefined);
    this.cities = groupBy(stations.keys(), (station) => itemAt(stations, station).city);
    this.cities.delete(undefined);
    const byOrigin = groupBy(transfers.toSorted(byPrecedence), (rule) => rule.from);
    this.rulesFrom = new Map(
      [...byOrigin].map(([code, rules]) => [code, groupBy(rules, (rule) => rule.to)]),
    );
    this.rulesInto = groupBy(transfers, (rule) => rule.to);
  }

  from(station: number): Interchange[] {
    return (this.knownFrom[station] ??= this.listFrom(station));
  }

  into(station: number): Interchange[] {
    return (this.knownInto[station] ??= this.listInto(station));
  }

  /** A station, the rest of its city, and the stations that rules link it with. */
  private neighbours(station: number, linkedCodes: string[]): number[] {
    const linked = linkedCodes.flatMap((code) => this.positions.get(code) ?? []);
    const city = this.cities.get(itemAt(this.stations, station).city) ?? [];
    return [...new Set([...linked, ...city, station])];
  }

  private between(from: number, to: number): Interchange {
    const [one, other] = [itemAt(this.stations, from), itemAt(this.stations, to)];
    const isInCity = one.city !== undefined && one.city === other.city;
    const kind = from === to ? 'station' : isInCity ? 'city' : 'feed';
    return { from, to, kind, rules: this.rulesFrom.get(one.code)?.get(other.code) ?? NO_RULES };
  }

  private listFrom(station: number): Interchange[] {
    const rules = this.rulesFrom.get(itemAt(this.stations, station).code);
    return this.neighbours(station, [...(rules?.keys() ?? [])]).map((to) =>
      this.between(station, to),
    );
  }

  private listInto(station: number): Interchange[] {
    const rules = this.rulesInto.get(itemAt(this.stations, station).code) ?? [];
    const linked = rules.map(({ from }) => from);
    return this.neighbours(station, linked).map((from) => this.between(from, station));
  }
}
