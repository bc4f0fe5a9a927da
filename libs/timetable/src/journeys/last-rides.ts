import { DAY } from '#contracts';
import { addToGroup } from '../group-by.js';
import type { Network } from '../network.js';
import type { FareBook } from './fare-book.js';
import { rideOn, type Ride, type Stretch } from './ride.js';

/** The least time and fare in which the destination can be reached with one more ride. */
export interface Remainder {
  time: number;
  fare: number;
}

/** The rides that end at the destination, by the station where they start. */
export class LastRides {
  private readonly stretches = new Map<number, Stretch[]>();
  private readonly rides = new Map<number, Ride[]>();
  private readonly fromBoarding = new Map<number, Remainder>();
  private readonly fromAlighting = new Map<number, Remainder>();

  constructor(
    private readonly network: Network,
    private readonly fares: FareBook,
    origins: Set<number>,
    targets: Set<number>,
  ) {
    for (const target of targets) {
      for (const { train, stop: to } of network.callsAt(target)) {
        train.data.stations.forEach((station, from) => {
          if (from >= to || origins.has(station) || !train.sells(from, to)) return;
          addToGroup(this.stretches, station, { train, from, to });
        });
      }
    }
  }

  startsAt(station: number): boolean {
    return this.stretches.has(station);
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

  afterBoardingAt(station: number): Remainder {
    let least = this.fromBoarding.get(station);
    if (!least) {
      least = { time: Infinity, fare: Infinity };
      for (const stretch of this.stretches.get(station) ?? []) {
        const { train, from, to } = stretch;
        least.time = Math.min(least.time, train.arrivalAt(to) - train.departureAt(from));
        least.fare = Math.min(least.fare, this.fares.floor(stretch));
      }
      this.fromBoarding.set(station, least);
    }
    return least;
  }

  afterAlightingAt(station: number): Remainder {
    let least = this.fromAlighting.get(station);
    if (!least) {
      least = { time: Infinity, fare: Infinity };
      for (const { to } of this.network.interchanges.from(station)) {
        if (!this.startsAt(to)) continue;
        const { time, fare } = this.afterBoardingAt(to);
        least = { time: Math.min(least.time, time), fare: Math.min(least.fare, fare) };
      }
      this.fromAlighting.set(station, least);
    }
    return least;
  }

  /** Lets the remainders profit from the fares seen since they were worked out. */
  refreshRemainders(): void {
    this.fromBoarding.clear();
    this.fromAlighting.clear();
  }
}
