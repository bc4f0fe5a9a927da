import { DAY } from '#contracts';
import type { Interchange } from '../interchanges.js';
import type { Network } from '../network.js';
import { Connections } from './connections.js';
import { FareBook } from './fare-book.js';
import type { JourneyQuery } from './journey.js';
import { LastRides } from './last-rides.js';
import { rideOn, type Ride } from './ride.js';
import { TradeOffs } from './trade-offs.js';

/** Last rides that leave a station in [from, until] hold nothing new at this fare so far or more. */
interface Exhausted {
  from: number;
  until: number;
  fare: number;
}

/** Drops what the new entry includes, since a hub's list is read for every ride that ends there. */
function addTo(list: Exhausted[], added: Exhausted): void {
  let kept = 0;
  for (const each of list) {
    const isIncluded = each.from >= added.from && each.until <= added.until;
    if (!isIncluded || each.fare < added.fare) list[kept++] = each;
  }
  list.length = kept;
  list.push(added);
}

/** What the rounds of one journey search share. */
export class Search {
  readonly origins: Set<number>;
  readonly targets: Set<number>;
  readonly fares: FareBook;
  readonly connections: Connections;
  readonly lastRides: LastRides;
  readonly best = new TradeOffs();
  private readonly exhausted: (Exhausted[] | undefined)[];

  constructor(
    readonly network: Network,
    readonly query: JourneyQuery,
  ) {
    this.origins = network.positionsOf(query.from);
    this.targets = network.positionsOf(query.to);
    this.exhausted = new Array<undefined>(network.stations.length);
    this.fares = new FareBook(network, query);
    this.connections = new Connections(query);
    this.lastRides = new LastRides(
      network,
      this.fares,
      this.connections,
      this.origins,
      this.targets,
    );
  }

  /** The latest departure first, which settles ties in favour of less waiting. */
  firstRides(): Ride[] {
    const { date, now, horizon } = this.query;
    const departures = this.network.departuresOn(date, this.origins, () => true);
    const rides: Ride[] = [];
    departures.sort((a, b) => b.departsAt - a.departsAt);
    for (const { train, stop: from, day, departsAt } of departures) {
      if (departsAt < now || departsAt >= horizon) continue;
      for (let to = from + 1; to < train.data.stations.length; to++) {
        const stretch = this.fares.stretchOf(train, from, to);
        if (stretch.listFare < Infinity) rides.push(rideOn(day, stretch));
      }
    }
    return rides;
  }

  /** Offers every journey made of the `earlier` rides, this one and a last one. */
  finish(earlier: Ride[], earlierFare: number, ride: Ride): void {
    const { best, connections, network } = this;
    const { afterAlighting, afterBoarding } = this.lastRides;
    const known = best.within(earlier.length + 2);
    const station = ride.stretch.lastStation;
    const leastFare = earlierFare + ride.fare + afterAlighting.fareAt(station);
    const latest = known.arrivalFor(leastFare);
    if (ride.arrivesAt + afterAlighting.timeAt(station) >= latest) return;
    const until = connections.latestAfter(ride);
    for (const via of network.interchanges.from(station)) {
      const ready = ride.arrivesAt + connections.shortestWait(via);
      const time = afterBoarding.timeAt(via.to);
      if (ready + time >= latest) continue;
      const fare = earlierFare + ride.fare;
      const deadline = Math.min(
        until,
        known.arrivalFor(fare + afterBoarding.fareAt(via.to)) - time,
      );
      if (deadline < ready || fare === Infinity) continue;

      const exhausted = (this.exhausted[via.to] ??= []);
      let from = ready;
      for (const tried of exhausted) {
        if (tried.fare <= fare && tried.from <= from && tried.until >= from) from = tried.until + 1;
        if (from > deadline) break;
      }
      if (from > deadline) continue;
      const isExhausted = this.tryLastRides(earlier, earlierFare, ride, via, from, deadline);
      if (!isExhausted) continue;
      // A deadline that the best journeys set, and not the longest wait, rules out all that follow.
      const end = deadline < until ? Infinity : until;
      addTo(exhausted, { from: ready, until: end, fare: earlierFare + ride.fare });
    }
  }

  /** Says whether all were open to this ride: if one wasn't, it may still be to another. */
  private tryLastRides(
    earlier: Ride[],
    earlierFare: number,
    ride: Ride,
    via: Interchange,
    from: number,
    until: number,
  ): boolean {
    const { best, connections, fares, lastRides } = this;
    const known = best.within(earlier.length + 2);
    let fare = earlierFare + ride.fare;
    let wereAllOpen = true;
    for (let day = Math.floor(from / DAY); day * DAY <= until; day++) {
      for (const last of lastRides.leaving(via.to, day)) {
        if (last.departsAt < from) continue;
        if (last.departsAt > until) break;
        if (fare + last.fare >= known.fareBy(last.arrivesAt)) continue;
        if (!connections.allows(ride, via, last.stretch.train, last.day, last.departsAt)) {
          wereAllOpen = false;
          continue;
        }
        fare = earlierFare + fares.price(ride);
        if (fare === Infinity) return false;
        best.offer([...earlier, ride, last], fare + fares.price(last));
      }
    }
    return wereAllOpen;
  }
}
