import { itemAt } from '../item-at.js';
import type { Train } from '../train.js';
import { Budgets } from './budgets.js';
import { Platforms } from './platforms.js';
import { rideOn, type Ride } from './ride.js';
import type { Search } from './search.js';
import type { Staircase } from './staircase.js';
import { MOST_RIDES } from './trade-offs.js';

const TRAINS_BETWEEN_PAUSES = 500;

/**
 * The round that finds journeys with two changes, by trying every train as the middle one. Three
 * sieves come before any seat is looked at, each finer and dearer: of trains, of runs and of rides.
 */
export class SecondRides {
  private readonly known: Staircase;
  private readonly platforms: Platforms;
  private readonly budgets: Budgets;
  /** By stop, for the run in hand. */
  private readonly budgetsToAlight: Float64Array;

  constructor(
    private readonly search: Search,
    firstRides: Ride[],
  ) {
    const known = (this.known = search.best.within(MOST_RIDES));
    const hopeful = firstRides.filter(
      (ride) =>
        ride.arrivesAt <= search.connections.latestAfter(ride) &&
        ride.fare < known.fareBy(ride.arrivesAt),
    );
    this.platforms = new Platforms(search, hopeful);
    this.budgets = new Budgets(search);
    this.budgetsToAlight = new Float64Array(search.network.callTable.mostStops);
  }

  *follow(): Generator<void> {
    const { length } = this.search.network.trains;
    for (let from = 0; from < length; from += TRAINS_BETWEEN_PAUSES) {
      yield;
      this.tryTrains(from, Math.min(length, from + TRAINS_BETWEEN_PAUSES));
    }
  }

  private tryTrains(from: number, until: number): void {
    for (let position = from; position < until; position++) {
      const earliestStart = this.earliestHopefulStart(position);
      if (earliestStart === Infinity) continue;
      const train = itemAt(this.search.network.trains, position);
      let day = train.serviceDays.firstFrom(earliestStart);
      while (this.tryRun(train, day)) day++;
    }
  }

  /**
   * When the service date of a run must start, at the earliest, for it to be of use; infinite if
   * none is. It walks the train backwards, keeping the least time and fare of going on by it.
   */
  private earliestHopefulStart(train: number): number {
    const { lastRides, network, query } = this.search;
    const { callTable } = network;
    const { known, platforms } = this;
    const { lowestFare, lastInstant } = known;
    const before = platforms.least;
    const after = lastRides.afterAlighting;
    const first = callTable.firstCallOf(train);
    const perKm = query.listFares.lowestRateOf(train);
    let earliest = Infinity;
    let time = Infinity;
    let fare = Infinity;
    for (let call = callTable.firstCallOf(train + 1) - 1; call >= first; call--) {
      const station = callTable.stationAt(call);
      const fareSoFar = perKm * callTable.kmAt(call);
      const start = before.timeAt(station) - callTable.departureAt(call);
      const leastFare = before.fareAt(station) + fare - fareSoFar;
      // Nearly every call fails these two tests, which makes them easy for a processor to predict.
      if (leastFare < lowestFare || start + time < lastInstant) {
        if (start < earliest && leastFare < known.fareBy(start + time)) earliest = start;
      }
      const timeByHere = callTable.arrivalAt(call) + after.timeAt(station);
      const fareByHere = fareSoFar + after.fareAt(station);
      if (timeByHere < time) time = timeByHere;
      if (fareByHere < fare) fare = fareByHere;
    }
    return earliest;
  }

  /**
   * Walks a run backwards, keeping the most that a passenger who boards can have paid. Says whether
   * the next day's run may be of use.
   */
  private tryRun(train: Train, day: number): boolean {
    const { budgets, budgetsToAlight, platforms } = this;
    const { lastRides, network, query } = this.search;
    const { callTable } = network;
    const first = callTable.firstCallOf(train.position);
    const perKm = query.listFares.lowestRateOf(train.position);
    const start = train.serviceDays.startOf(day);
    let hasHope = false;
    let fromFirstStop = -Infinity;
    for (let call = callTable.firstCallOf(train.position + 1) - 1; call >= first; call--) {
      const station = callTable.stationAt(call);
      const fareSoFar = perKm * callTable.kmAt(call);
      const departsAt = start + callTable.departureAt(call);
      const budget = fromFirstStop + fareSoFar;
      if (
        platforms.least.fareAt(station) < budget &&
        departsAt <= platforms.lastChanceAt(station)
      ) {
        hasHope = true;
        const paid = platforms.fareBy(station, departsAt);
        if (paid < budget && train.calendar.includes(day))
          this.board(train, day, call - first, paid);
      }
      const toAlight =
        lastRides.afterAlighting.timeAt(station) < Infinity
          ? budgets.at(station, start + callTable.arrivalAt(call))
          : -Infinity;
      budgetsToAlight[call - first] = toAlight;
      fromFirstStop = Math.max(fromFirstStop, toAlight - fareSoFar);
    }
    return hasHope;
  }

  /** Rides to each later stop that is within its budget, after the cheapest first ride. */
  private board(train: Train, day: number, from: number, leastPaid: number): void {
    const { fares, network, query } = this.search;
    const { callTable } = network;
    const first = callTable.firstCallOf(train.position);
    let feeder: Ride | undefined;
    for (let to = from + 1; first + to < callTable.firstCallOf(train.position + 1); to++) {
      const budget = this.budgetsToAlight[to] ?? 0;
      if (leastPaid >= budget) continue;
      const fare = query.listFares.between(train, first + from, first + to);
      if (leastPaid + fare >= budget) continue;
      this.budgets.noteRideTo(callTable.stationAt(first + to));
      feeder ??= this.platforms.cheapestFeeder(train, day, from, budget - fare);
      if (!feeder || feeder.fare + fare >= budget) continue;
      this.search.finish([feeder], feeder.fare, rideOn(day, fares.stretchOf(train, from, to)));
    }
  }
}
