import { DAY } from '#contracts';
import type { Network } from '../network.js';
import type { Connections } from './connections.js';
import type { FareBook } from './fare-book.js';
import { Minima } from './minima.js';
import { rideOn, type Ride, type Stretch } from './ride.js';

/** The rides that end at the destination, by the station where they start. */
export class LastRides {
  /** What it takes from there to the destination. */
  readonly afterBoarding: Minima;
  /** With the change to the last train. */
  readonly afterAlighting: Minima;
  private readonly stretches: (Stretch[] | undefined)[];
  private readonly rides = new Map<number, Ride[]>();

  constructor(
    private readonly network: Network,
    fares: FareBook,
    connections: Connections,
    origins: Set<number>,
    targets: Set<number>,
  ) {
    const { callTable, interchanges, stations } = network;
    this.afterBoarding = new Minima(stations.length);
    this.afterAlighting = new Minima(stations.length);
    this.stretches = new Array<undefined>(stations.length);
    for (const target of targets) {
      for (const call of network.callsAt(target)) {
        const [train, to] = [network.trainAt(call), callTable.stopAt(call)];
        for (let from = 0; from < to; from++) {
          const station = callTable.stationAt(call - to + from);
          if (!origins.has(station)) this.add(station, fares.stretchOf(train, from, to));
        }
      }
    }
    for (let station = 0; station < stations.length; station++) {
      const time = this.afterBoarding.timeAt(station);
      if (time === Infinity) continue;
      const fare = this.afterBoarding.fareAt(station);
      for (const via of interchanges.into(station))
        this.afterAlighting.lower(via.from, connections.shortestWait(via) + time, fare);
    }
    for (const station of [...origins, ...targets]) this.afterAlighting.ruleOut(station);
  }

  stretchesFrom(station: number): readonly Stretch[] {
    return this.stretches[station] ?? [];
  }

  /** Those that leave a station during one UTC day, the earliest first. */
  leaving(station: number, utcDay: number): Ride[] {
    const key = utcDay * this.network.stations.length + station;
    let rides = this.rides.get(key);
    if (!rides) {
      rides = [];
      for (const stretch of this.stretchesFrom(station)) {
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

  private add(station: number, stretch: Stretch): void {
    if (stretch.listFare === Infinity) return;
    (this.stretches[station] ??= []).push(stretch);
    this.afterBoarding.lower(station, stretch.arrival - stretch.departure, stretch.listFare);
  }
}
