import { addToGroup, DAY } from '#contracts';
import type { Network } from '../network.js';
import type { Connections } from './connections.js';
import type { FareBook } from './fare-book.js';
import { rideOn, stretchOf, type Ride, type Stretch } from './ride.js';

/** The least time and fare in which the destination can be reached. */
export interface Remainder {
  time: number;
  fare: number;
}

/** The rides that end at the destination, by the station where they start. */
export class LastRides {
  private readonly stretches = new Map<number, Stretch[]>();
  private readonly rides = new Map<number, Ride[]>();
  /** By station, for those from which it can be reached. */
  readonly afterBoarding: (Remainder | undefined)[];
  readonly afterAlighting: (Remainder | undefined)[];
  private faresAtRefresh = 0;

  constructor(
    private readonly network: Network,
    private readonly fares: FareBook,
    private readonly connections: Connections,
    private readonly origins: Set<number>,
    private readonly targets: Set<number>,
  ) {
    for (const target of targets) {
      for (const { train, stop: to } of network.callsAt(target)) {
        train.data.stations.forEach((station, from) => {
          if (from >= to || origins.has(station) || !train.sells(from, to)) return;
          addToGroup(this.stretches, station, stretchOf(train, from, to));
        });
      }
    }
    this.afterBoarding = network.stations.map(() => undefined);
    this.afterAlighting = [...this.afterBoarding];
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
    for (const [station, stretches] of this.stretches) {
      const least = { time: Infinity, fare: Infinity };
      for (const { route, km, departure, arrival } of stretches) {
        least.time = Math.min(least.time, arrival - departure);
        least.fare = Math.min(least.fare, this.fares.floorOf(route).for(km));
      }
      this.afterBoarding[station] = least;
    }
    for (const station of this.network.stations.keys()) {
      if (this.origins.has(station) || this.targets.has(station)) continue;
      const least = { time: Infinity, fare: Infinity };
      for (const via of this.network.interchanges.from(station)) {
        const next = this.afterBoarding[via.to];
        if (!next) continue;
        least.time = Math.min(least.time, this.connections.shortestWait(via) + next.time);
        least.fare = Math.min(least.fare, next.fare);
      }
      if (least.time < Infinity) this.afterAlighting[station] = least;
    }
  }
}
