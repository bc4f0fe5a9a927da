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
  private readonly rulesFrom: Map<string, TransferData[]>;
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
    this.rulesFrom = groupBy(transfers.toSorted(byPrecedence), (rule) => rule.from);
    this.rulesInto = groupBy(transfers, (rule) => rule.to);
  }

  from(station: number): Interchange[] {
    return (this.knownFrom[station] ??= this.listFrom(station));
  }

  into(station: number): Interchange[] {
    return (this.knownInto[station] ??= this.listInto(station));
  }

  private listInto(station: number): Interchange[] {
    const { code, city } = itemAt(this.stations, station);
    const linked = (this.rulesInto.get(code) ?? []).flatMap(
      ({ from }) => this.positions.get(from) ?? [],
    );
    return [...new Set([station, ...(this.cities.get(city) ?? []), ...linked])].flatMap((from) =>
      this.from(from).filter(({ to }) => to === station),
    );
  }

  private listFrom(station: number): Interchange[] {
    const { code, city } = itemAt(this.stations, station);
    const rules = groupBy(this.rulesFrom.get(code) ?? [], ({ to }) => this.positions.get(to));
    const kinds = new Map<number, Interchange['kind']>();
    for (const to of rules.keys()) if (to !== undefined) kinds.set(to, 'feed');
    for (const to of this.cities.get(city) ?? []) kinds.set(to, 'city');
    kinds.set(station, 'station');
    return [...kinds].map(([to, kind]) => ({
      from: station,
      to,
      kind,
      rules: rules.get(to) ?? NO_RULES,
    }));
  }
}
