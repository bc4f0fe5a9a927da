import { itemAt } from '../item-at.js';
import type { Network } from '../network.js';
import type { Run, Stop } from '../run.js';
import type { Timetable } from '../timetable.js';
import type { Train } from '../train.js';

/** 64 MB. China's trains make half a million trips between them. */
const MOST_TABLED_TRIPS = 8_000_000;
const TRIPS_IN_A_STEP = 2000;

type FareStop = Pick<Stop, 'code' | 'km' | 'fareZone'>;

/** What a trip costs at the least on any day, seats or none; `undefined` if it is never sold. */
export type ListFareOf = (
  train: Pick<Run, 'trainNumber' | 'route'>,
  from: FareStop,
  to: FareStop,
) => number | undefined;

/**
 * The list fare of every trip on every train, worked out once for all searches. A search rules out
 * nearly all rides by these alone, and looks at the seats of the rest.
 */
export class ListFares {
  private readonly network: Network;
  /** By call, where the trips that start there are in `fares`; negative if there was no room. */
  private readonly rows: Int32Array;
  private readonly fares: Float64Array;
  /** By train. */
  private readonly lowestRates: Float64Array;
  private readonly steps = this.fill();

  constructor(
    { network }: Timetable,
    private readonly listFareOf: ListFareOf,
    room = MOST_TABLED_TRIPS,
  ) {
    const { callTable, trains } = network;
    this.network = network;
    this.rows = new Int32Array(callTable.firstCallOf(trains.length)).fill(-1);
    this.lowestRates = new Float64Array(trains.length);
    let size = 0;
    for (const { position, data } of trains) {
      const stops = data.stations.length;
      if (size + (stops * (stops - 1)) / 2 > room) continue;
      for (let from = 0; from < stops; from++) {
        this.rows[callTable.firstCallOf(position) + from] = size;
        size += stops - from - 1;
      }
    }
    this.fares = new Float64Array(size);
  }

  /** Works out some more of the table, for a millisecond or two, and says whether more is left. */
  prepareMore(): boolean {
    return !this.steps.next().done;
  }

  /** Between two calls of a train. It is infinite for a trip that is never sold. */
  between(train: Train, fromCall: number, toCall: number): number {
    const row = this.rows[fromCall] ?? -1;
    if (row >= 0) return this.fares[row + toCall - fromCall - 1] ?? Infinity;
    const first = this.network.callTable.firstCallOf(train.position);
    return this.ask(train, fromCall - first, toCall - first);
  }

  /**
   * No trip on a train costs less for each kilometre. For a train that is not in the table, this is
   * the rate of its whole way, which is the lowest under a tariff that tapers.
   */
  lowestRateOf(train: number): number {
    return this.lowestRates[train] ?? 0;
  }

  private *fill(): Generator<void> {
    let asked = 0;
    for (const train of this.network.trains) {
      const first = this.network.callTable.firstCallOf(train.position);
      const last = train.data.stations.length - 1;
      let rate = rateOf(this.ask(train, 0, last), train, 0, last);
      for (let from = 0; from < last; from++) {
        const row = itemAt(this.rows, first + from);
        for (let to = from + 1; row >= 0 && to <= last; to++, asked++) {
          const fare = this.ask(train, from, to);
          this.fares[row + to - from - 1] = fare;
          rate = Math.min(rate, rateOf(fare, train, from, to));
        }
        if (++asked < TRIPS_IN_A_STEP) continue;
        asked = 0;
        yield;
      }
      // Rounded down, so that the error in a floating-point sum never lifts a bound above a fare.
      this.lowestRates[train.position] = rate < Infinity ? rate * (1 - 1e-6) : 0;
    }
  }

  private ask(train: Train, from: number, to: number): number {
    if (!train.sells(from, to)) return Infinity;
    return this.listFareOf(train.name, train.fareStopAt(from), train.fareStopAt(to)) ?? Infinity;
  }
}

function rateOf(fare: number, train: Train, from: number, to: number): number {
  const km = train.kmAt(to) - train.kmAt(from);
  return km > 0 ? fare / km : Infinity;
}
