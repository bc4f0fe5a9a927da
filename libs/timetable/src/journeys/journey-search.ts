import { DAY } from '#contracts';
import { addToGroup } from '../group-by.js';
import type { Interchange } from '../interchanges.js';
import { itemAt } from '../item-at.js';
import type { Call, Network } from '../network.js';
import type { Timetable } from '../timetable.js';
import { Connections } from './connections.js';
import { FareBook } from './fare-book.js';
import type { Journey, JourneyQuery } from './journey.js';
import { LastRides } from './last-rides.js';
import { lastStationOf, rideOn, type Ride, type Stretch } from './ride.js';
import { TradeOffs } from './trade-offs.js';

const CALLS_BETWEEN_PAUSES = 4000;
const MOST_RIDES = 3;

/** A first ride, and the way from it to the station where a second one is boarded. */
interface Feeder {
  ride: Ride;
  fare: number;
  via: Interchange;
}

/**
 * RAPTOR with a round for each ride. The last round is worked backwards from the destination and
 * joined to each earlier ride at once, so that every journey found prunes the rest of the search.
 */
class JourneySearch {
  private readonly origins: Set<number>;
  private readonly targets: Set<number>;
  private readonly fares: FareBook;
  private readonly connections: Connections;
  private readonly lastRides: LastRides;
  private readonly best = new TradeOffs();

  constructor(
    private readonly network: Network,
    private readonly query: JourneyQuery,
  ) {
    this.origins = network.positionsOf(query.from);
    this.targets = network.positionsOf(query.to);
    this.fares = new FareBook(network.runs, query.fareOf);
    this.connections = new Connections(query);
    this.lastRides = new LastRides(network, this.fares, this.origins, this.targets);
  }

  *run(): Generator<void, Journey[]> {
    const firstRides = this.firstRides();
    for (const ride of firstRides) {
      if (this.targets.has(lastStationOf(ride))) this.best.offer([ride], this.fares.price(ride));
    }
    const onward = firstRides.filter((ride) => this.isChangePoint(lastStationOf(ride)));
    if (this.query.maxChanges >= 1) {
      yield;
      for (const ride of onward) this.finish([], 0, ride);
    }
    if (this.query.maxChanges >= 2) {
      yield;
      yield* this.rideSecondTrains(onward);
    }
    return this.best.journeys().map((rides) => this.fares.toJourney(rides));
  }

  /** The latest departure first, which settles ties in favour of less waiting. */
  private firstRides(): Ride[] {
    const rides: Ride[] = [];
    for (const departure of this.network.departuresOn(this.query.date, this.origins, () => true)) {
      const { train, stop: from, day } = departure;
      for (let to = from + 1; to < train.data.stations.length; to++) {
        if (train.sells(from, to)) rides.push(rideOn(day, { train, from, to }));
      }
    }
    return rides.sort((a, b) => b.departsAt - a.departsAt);
  }

  private isChangePoint(station: number): boolean {
    return !this.origins.has(station) && !this.targets.has(station);
  }

  private *rideSecondTrains(firstRides: Ride[]): Generator<void> {
    let calls = Infinity;
    for (const [station, feeders] of this.feedersByStation(firstRides)) {
      if (calls >= CALLS_BETWEEN_PAUSES) {
        yield;
        calls = 0;
        this.lastRides.refreshRemainders();
      }
      feeders.sort((a, b) => a.fare - b.fare);
      const arrivals = feeders.map(({ ride }) => ride.arrivesAt);
      const from = arrivals.reduce((a, b) => Math.min(a, b)) + this.connections.shortestWait;
      const until = arrivals.reduce((a, b) => Math.max(a, b)) + this.connections.longestWait + 1;
      for (const call of this.network.callsAt(station)) this.board(call, feeders, from, until);
      calls += this.network.callsAt(station).length;
    }
  }

  private feedersByStation(firstRides: Ride[]): Map<number, Feeder[]> {
    const feeders = new Map<number, Feeder[]>();
    for (const ride of firstRides) {
      if (this.best.covers(MOST_RIDES, ride.arrivesAt, this.fares.least(ride))) continue;
      const fare = this.fares.price(ride);
      if (fare === Infinity) continue;
      for (const via of this.network.interchanges.from(lastStationOf(ride))) {
        if (!this.origins.has(via.to)) addToGroup(feeders, via.to, { ride, fare, via });
      }
    }
    return feeders;
  }

  /** Takes a second train, on each day that it leaves in [from, until), from its cheapest feeder. */
  private board({ train, stop }: Call, feeders: Feeder[], from: number, until: number): void {
    const leastFare = itemAt(feeders, 0).fare;
    const stretches: Stretch[] = [];
    for (let to = stop + 1; to < train.data.stations.length; to++) {
      const stretch = { train, from: stop, to };
      const arrivesAt = from + train.arrivalAt(to) - train.departureAt(stop);
      if (this.isPromising(stretch, arrivesAt, leastFare) && train.sells(stop, to)) {
        stretches.push(stretch);
      }
    }
    if (stretches.length === 0) return;

    for (const day of train.daysLeaving(stop, from, until)) {
      const rides = stretches
        .map((stretch) => rideOn(day, stretch))
        .filter((ride) => this.isPromising(ride, ride.arrivesAt, leastFare));
      const [leaving] = rides;
      const feeder =
        leaving && feeders.find(({ ride, via }) => this.connections.allows(ride, via, leaving));
      if (!feeder) continue;
      for (const ride of rides) {
        if (!this.isPromising(ride, ride.arrivesAt, feeder.fare)) continue;
        this.finish([feeder.ride], feeder.fare, ride);
      }
    }
  }

  /** Whether the best imaginable last ride after this second one would give a new trade-off. */
  private isPromising(second: Stretch, arrivesAt: number, firstFare: number): boolean {
    const station = lastStationOf(second);
    const { time, fare } = this.lastRides.afterAlightingAt(station);
    if (time === Infinity || !this.isChangePoint(station)) return false;
    const earliest = arrivesAt + this.connections.shortestWait + time;
    return !this.best.covers(MOST_RIDES, earliest, firstFare + this.fares.floor(second) + fare);
  }

  /** Offers every journey made of the `earlier` rides, this one and a last one. */
  private finish(earlier: Ride[], earlierFare: number, ride: Ride): void {
    const { best, connections, fares, lastRides } = this;
    const rideCount = earlier.length + 2;
    const firstDay = Math.floor(ride.arrivesAt / DAY);
    const lastDay = Math.floor((ride.arrivesAt + connections.longestWait) / DAY);
    for (const via of this.network.interchanges.from(lastStationOf(ride))) {
      if (!lastRides.startsAt(via.to)) continue;
      const { time, fare } = lastRides.afterBoardingAt(via.to);
      let soFar = earlierFare + fares.least(ride);
      for (let day = firstDay; day <= lastDay; day++) {
        if (best.covers(rideCount, Math.max(day * DAY, ride.arrivesAt) + time, soFar + fare)) break;
        for (const last of lastRides.leaving(via.to, day)) {
          if (!connections.allows(ride, via, last)) continue;
          if (best.covers(rideCount, last.departsAt + time, soFar + fare)) break;
          if (best.covers(rideCount, last.arrivesAt, soFar + fares.least(last))) continue;
          soFar = earlierFare + fares.price(ride);
          best.offer([...earlier, ride, last], soFar + fares.price(last));
        }
      }
    }
  }
}

/** `findJourneys` in steps of a few milliseconds, between which a server can do other work. */
export function searchJourneys(
  timetable: Timetable,
  query: JourneyQuery,
): Generator<void, Journey[]> {
  return new JourneySearch(timetable.network, query).run();
}

/** The journeys that no other beats on all of arrival, changes and fare; the earliest first. */
export function findJourneys(timetable: Timetable, query: JourneyQuery): Journey[] {
  const search = searchJourneys(timetable, query);
  let step = search.next();
  while (!step.done) step = search.next();
  return step.value;
}
