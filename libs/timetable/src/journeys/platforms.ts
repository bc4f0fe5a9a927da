import type { Train } from '../train.js';
import { Minima } from './minima.js';
import type { Ride } from './ride.js';
import type { Search } from './search.js';
import { Staircase } from './staircase.js';

/** The first rides that end at one station. */
interface Arrivals {
  rides: Ride[];
  fares: Staircase;
}

/** The passengers who could be waiting at each station after one ride. */
export class Platforms {
  /** The earliest instant at which any can board, and the least that any has paid. */
  readonly least: Minima;
  /** By station, the last instant at which any can board. */
  private readonly lastChances: Float64Array;
  private readonly arrivals: (Arrivals | undefined)[];
  private readonly fares: (Staircase | undefined)[];

  constructor(
    private readonly search: Search,
    firstRides: Ride[],
  ) {
    const { length } = search.network.stations;
    this.least = new Minima(length);
    this.lastChances = new Float64Array(length);
    this.arrivals = new Array<undefined>(length);
    this.fares = new Array<undefined>(length);
    for (const ride of firstRides) {
      const station = ride.stretch.lastStation;
      const arrivals = (this.arrivals[station] ??= { rides: [], fares: new Staircase() });
      arrivals.rides.push(ride);
      arrivals.fares.add(ride.arrivesAt, ride.fare);
    }
    this.arrivals.forEach((arrivals, station) => arrivals && this.spread(station, arrivals));
    for (const station of search.origins) this.least.ruleOut(station);
  }

  lastChanceAt(station: number): number {
    return this.lastChances[station] ?? 0;
  }

  /** The least that a passenger who is ready to board by an instant has paid. */
  fareBy(station: number, instant: number): number {
    return (this.fares[station] ??= this.faresAt(station)).fareBy(instant);
  }

  /** The cheapest first ride with seats that catches a run, if it costs less than `budget`. */
  cheapestFeeder(train: Train, day: number, stop: number, budget: number): Ride | undefined {
    for (;;) {
      const feeder = this.likeliestFeeder(train, day, stop, budget);
      const expected = feeder?.fare;
      if (!feeder || this.search.fares.price(feeder) === expected) return feeder;
    }
  }

  /** By the fares known so far. Of equals, the one that leaves last. */
  private likeliestFeeder(
    train: Train,
    day: number,
    stop: number,
    budget: number,
  ): Ride | undefined {
    const { connections, network } = this.search;
    const departsAt = train.serviceDays.startOf(day) + train.departureAt(stop);
    let found: Ride | undefined;
    for (const via of network.interchanges.into(train.data.stations[stop] ?? NaN)) {
      for (const ride of this.arrivals[via.from]?.rides ?? []) {
        const isBetter = found
          ? ride.fare < found.fare || (ride.fare === found.fare && ride.departsAt > found.departsAt)
          : ride.fare < budget;
        if (isBetter && connections.allows(ride, via, train, day, departsAt)) found = ride;
      }
    }
    return found;
  }

  private spread(station: number, { rides, fares }: Arrivals): void {
    const { connections, network } = this.search;
    const { firstInstant, lowestFare } = fares;
    let lastChance = 0;
    for (const ride of rides) lastChance = Math.max(lastChance, connections.latestAfter(ride));
    for (const via of network.interchanges.from(station)) {
      this.least.lower(via.to, firstInstant + connections.shortestWait(via), lowestFare);
      this.lastChances[via.to] = Math.max(this.lastChanceAt(via.to), lastChance);
    }
  }

  private faresAt(station: number): Staircase {
    const { connections, network } = this.search;
    const fares = new Staircase();
    for (const via of network.interchanges.into(station)) {
      const arrivals = this.arrivals[via.from];
      if (arrivals) fares.addAll(arrivals.fares, connections.shortestWait(via));
    }
    return fares;
  }
}
