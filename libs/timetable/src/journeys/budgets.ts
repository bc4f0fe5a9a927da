import type { Stretch } from './ride.js';
import type { Search } from './search.js';
import { Staircase } from './staircase.js';
import { MOST_RIDES } from './trade-offs.js';

const RIDES_BEFORE_REVISING = 8;

/** A budget falls as time goes on, so the steps hold instants and budgets with their signs turned. */
interface Profile {
  steps: Staircase;
  /** Of the best journeys that it was worked out from. */
  version: number;
  /** That it has let through. */
  rides: number;
}

/**
 * How much two rides to a station may cost, if a last ride from there is to make a new trade-off.
 * A budget is never too low: it takes every train to run daily and have seats, and any wait to be
 * allowed. Better journeys only lower it, so an old one is still safe.
 */
export class Budgets {
  private readonly toAlight: (Profile | undefined)[];
  private readonly toBoard: (Profile | undefined)[];
  private readonly known: Staircase;

  constructor(private readonly search: Search) {
    this.toAlight = new Array<undefined>(search.network.stations.length);
    this.toBoard = new Array<undefined>(search.network.stations.length);
    this.known = search.best.within(MOST_RIDES);
  }

  /** For alighting at an instant. */
  at(station: number, instant: number): number {
    return -(this.toAlight[station] ?? this.alighting(station)).steps.fareBy(-instant);
  }

  /** Counts a ride that a budget let through. Working one out again costs as much as many rides. */
  noteRideTo(station: number): void {
    const profile = this.toAlight[station];
    if (profile && ++profile.rides >= RIDES_BEFORE_REVISING) this.alighting(station);
  }

  private alighting(station: number): Profile {
    const { best, connections, lastRides, network } = this.search;
    const old = this.toAlight[station];
    if (old?.version === best.version) return old;
    const steps = new Staircase();
    for (const via of network.interchanges.from(station)) {
      if (lastRides.afterBoarding.timeAt(via.to) < Infinity)
        steps.addAll(this.boarding(via.to).steps, connections.shortestWait(via));
    }
    return (this.toAlight[station] = { steps, version: best.version, rides: 0 });
  }

  private boarding(station: number): Profile {
    const { best, lastRides } = this.search;
    const old = this.toBoard[station];
    if (old?.version === best.version) return old;
    const steps = new Staircase();
    for (const stretch of lastRides.stretchesFrom(station)) this.addRuns(steps, stretch);
    return (this.toBoard[station] = { steps, version: best.version, rides: 0 });
  }

  /** From the last run that beats the earliest journey, to the first that must beat the cheapest. */
  private addRuns(steps: Staircase, { train, departure, arrival, listFare }: Stretch): void {
    const { known } = this;
    const { horizon } = this.search.query;
    const { firstInstant, lowestFare } = known;
    steps.add(-horizon, listFare - lowestFare);
    if (lowestFare === Infinity) return;
    for (let day = train.serviceDays.firstFrom(firstInstant - arrival) - 1; ; day++) {
      const start = train.serviceDays.startOf(day);
      const fareToBeat = known.fareBy(start + arrival);
      if (fareToBeat === lowestFare) return;
      steps.add(-(start + departure), listFare - fareToBeat);
    }
  }
}
