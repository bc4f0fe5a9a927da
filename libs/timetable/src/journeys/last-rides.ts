import { addToGroup, DAY } from '#contracts';
import type { Interchange } from '../interchanges.js';
import type { Network } from '../network.js';
import type { Connections } from './connections.js';
import type { FareBook } from './fare-book.js';
import { rideOn, stretchOf, type Ride, type Stretch } from './ride.js';

/** The least time and fare in which the destination can be reached. */
export interface Remainder {
  time: number;
  fare: number;
}

/** A change to a station from which the destination is one ride away. */
export interface LastChange {
  via: Interchange;
  shortestWait: number;
  /** After boarding there. */
  rest: Remainder;
}

/** The rides that end at the destination, by the station where they start. */
export class LastRides {
  private readonly stretches = new Map<number, Stretch[]>();
  private readonly rides = new Map<number, Ride[]>();
  private readonly afterBoarding = new Map<number, Remainder>();
  /** These two are by station of alighting. */
  readonly changes: LastChange[][];
  readonly afterAlighting: (Remainder | undefined)[];
  private faresAtRefresh = 0;

  constructor(
    private readonly network: Network,
    private readonly fares: FareBook,
    connections: Connections,
    origins: Set<number>,
    targets: Set<number>,
  ) {
    for (const target of targets) {
      for (const { train, stop: to } of network.callsAt(target)) {
        train.data.stations.forEach((station, from) => {
          if (from >= to || origins.has(station) || !train.sells(from, to)) return;
          addToGroup(this.stretches, station, stretchOf(train, from, to));
        });
      }
    }
    for (const station of this.stretches.keys()) this.afterBoarding.set(station, unreachable());
    this.changes = network.stations.map((_, station) => {
      const changes: LastChange[] = [];
      if (origins.has(station) || targets.has(station)) return changes;
      for (const via of network.interchanges.from(station)) {
        const rest = this.afterBoarding.get(via.to);
        if (rest) changes.push({ via, shortestWait: connections.shortestWait(via), rest });
      }
      return changes;
    });
    this.afterAlighting = this.changes.map(({ length }) =>
      length > 0 ? unreachable() : undefined,
    );
    this.workOutRemainders();
  }

  /** Those that leave a station during one UTC day, the earliest first. */
  leaving(station: number, utcDay: number): Ride[] {
    const key = utcDay * this.network.stations.length + station;
    let rides = this.rides.get(key);
    if (!rides) {
      rides = [];
      for (const stretch of this.stretches.get(station) ?? []) {
        const days = stretch.train.daysLeaving(stretch.from, utcDay * DAY, (utcDay + 1) * DAY);
        for (const day of days) rides.push(rideOn(day, stretch));
      }
      this.rides.set(
        key,
        rides.sort((a, b) => a.departsAt - b.departsAt),
      );
    }
    return rides;
  }

  /** Lets the remainders profit from the fares seen since they were worked out. */
  refreshRemainders(): void {
    if (this.fares.count > this.faresAtRefresh * 1.5) this.workOutRemainders();
  }

  private workOutRemainders(): void {
    this.faresAtRefresh = this.fares.count;
    for (const [station, least] of this.afterBoarding) {
      least.fare = Infinity;
      for (const { route, km, departure, arrival } of this.stretches.get(station) ?? []) {
        least.time = Math.min(least.time, arrival - departure);
        least.fare = Math.min(least.fare, this.fares.floorOf(route).for(km));
      }
    }
    this.afterAlighting.forEach((least, station) => {
      if (!least) return;
      least.fare = Infinity;
      for (const { shortestWait, rest } of this.changes[station] ?? []) {
        least.time = Math.min(least.time, shortestWait + rest.time);
        least.fare = Math.min(least.fare, rest.fare);
      }
    });
  }
}

function unreachable(): Remainder {
  return { time: Infinity, fare: Infinity };
}
