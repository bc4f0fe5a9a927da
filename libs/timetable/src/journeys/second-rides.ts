import type { Interchange } from '../interchanges.js';
import { itemAt } from '../item-at.js';
import type { Train } from '../train.js';
import type { Remainder } from './last-rides.js';
import { rideOn, stretchOf, type Ride } from './ride.js';
import type { Search } from './search.js';

const TRAINS_BETWEEN_PAUSES = 1000;
const RIDE_COUNT = 3;

/** A first ride, and the way from it to the station where a second one is boarded. */
interface Feeder {
  ride: Ride;
  /** As listed: with the seats that are left, it may cost more. */
  fare: number;
  via: Interchange;
}

/** The passengers who could be waiting at a station after one ride. */
interface Platform {
  /** The cheapest first. */
  feeders: Feeder[];
  /** The cheapest feeder's. */
  fare: number;
  /** They can take only trains that leave in [from, until). */
  from: number;
  until: number;
}

/** The round that finds journeys with two changes, by trying every train as the middle one. */
export class SecondRides {
  private readonly platforms: (Platform | undefined)[];

  constructor(private readonly search: Search) {
    this.platforms = search.network.stations.map(() => undefined);
  }

  *follow(firstRides: Ride[]): Generator<void> {
    this.fillPlatforms(firstRides);
    for (let train = 0; train < this.search.network.trains.length; train++) {
      if (train % TRAINS_BETWEEN_PAUSES === 0) {
        yield;
        this.search.lastRides.refreshRemainders();
      }
      this.scan(train);
    }
  }

  private fillPlatforms(firstRides: Ride[]): void {
    const { best, connections, fares, network, origins } = this.search;
    const priced = firstRides
      .filter((ride) => ride.arrivesAt <= connections.latestAfter(ride))
      .filter((ride) => !best.covers(RIDE_COUNT, ride.arrivesAt, fares.least(ride)))
      .map((ride) => ({ ride, fare: fares.listed(ride) }))
      .filter(({ fare }) => fare < Infinity)
      .sort((a, b) => a.fare - b.fare);
    for (const { ride, fare } of priced) {
      for (const via of network.interchanges.from(ride.stretch.lastStation)) {
        if (origins.has(via.to)) continue;
        const platform = (this.platforms[via.to] ??= {
          feeders: [],
          from: Infinity,
          until: 0,
          fare,
        });
        platform.feeders.push({ ride, fare, via });
        platform.from = Math.min(platform.from, ride.arrivesAt + connections.shortestWait(via));
        platform.until = Math.max(platform.until, connections.latestAfter(ride) + 1);
      }
    }
  }

  /** Walks a train backwards, keeping the least time and fare of going on by it, as from its start. */
  private scan(train: number): void {
    const { best, fares, lastRides, network } = this.search;
    const { callTable } = network;
    const first = callTable.firstCallOf(train);
    const last = callTable.firstCallOf(train + 1) - 1;
    const perKm = fares.floorOf(callTable.routeOf(train)).perKm(callTable.kmAt(last));
    let time = Infinity;
    let fare = Infinity;
    for (let call = last; call >= first; call--) {
      const station = callTable.stationAt(call);
      const fareSoFar = perKm * callTable.kmAt(call);
      const platform = time < Infinity && this.platforms[station];
      if (platform) {
        const arrivesAt = platform.from + time - callTable.departureAt(call);
        if (!best.covers(RIDE_COUNT, arrivesAt, platform.fare + fare - fareSoFar)) {
          this.board(train, call, platform, { time, fare: fare - fareSoFar });
        }
      }
      const rest = lastRides.afterAlighting[station];
      if (rest) {
        time = Math.min(time, callTable.arrivalAt(call) + rest.time);
        fare = Math.min(fare, fareSoFar + rest.fare);
      }
    }
  }

  /** Takes a train on each day that it can be caught, from the cheapest feeder that catches it. */
  private board(position: number, call: number, platform: Platform, rest: Remainder): void {
    const { best, network } = this.search;
    const train = itemAt(network.trains, position);
    const departure = network.callTable.departureAt(call);
    for (let day = train.serviceDays.firstFrom(platform.from - departure); ; day++) {
      const start = train.serviceDays.startOf(day);
      if (start + departure >= platform.until) return;
      const fareToBeat = best.fareToBeat(RIDE_COUNT, start + rest.time) - rest.fare;
      if (platform.fare >= fareToBeat) return;
      if (!train.calendar.includes(day)) continue;
      const feeder = this.cheapestFeeder(
        platform,
        { train, day, departsAt: start + departure },
        fareToBeat,
      );
      if (feeder) this.alight(feeder, position, day, call);
    }
  }

  private cheapestFeeder(
    { feeders }: Platform,
    { train, day, departsAt }: { train: Train; day: number; departsAt: number },
    fareToBeat: number,
  ): Ride | undefined {
    const { connections, fares } = this.search;
    let cheapest: Ride | undefined;
    let lowest = fareToBeat;
    for (const { ride, fare, via } of feeders) {
      if (fare >= lowest) break;
      if (connections.allows(ride, via, train, day, departsAt) && fares.price(ride) < lowest) {
        cheapest = ride;
        lowest = fares.price(ride);
      }
    }
    return cheapest;
  }

  /** Goes on from each later stop where the best imaginable last ride gives a new trade-off. */
  private alight(feeder: Ride, position: number, day: number, boarded: number): void {
    const { best, fares, lastRides, network } = this.search;
    const { callTable } = network;
    const train = itemAt(network.trains, position);
    const floor = fares.floorOf(callTable.routeOf(position));
    const paid = fares.price(feeder);
    const start = train.serviceDays.startOf(day);
    const first = callTable.firstCallOf(position);
    for (let call = boarded + 1; call < callTable.firstCallOf(position + 1); call++) {
      const rest = lastRides.afterAlighting[callTable.stationAt(call)];
      if (!rest) continue;
      const fare = paid + floor.for(callTable.kmAt(call) - callTable.kmAt(boarded)) + rest.fare;
      if (best.covers(RIDE_COUNT, start + callTable.arrivalAt(call) + rest.time, fare)) continue;
      const [from, to] = [boarded - first, call - first];
      if (!train.sells(from, to)) continue;
      this.search.finish([feeder], paid, rideOn(day, stretchOf(train, from, to)));
    }
  }
}
