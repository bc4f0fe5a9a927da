import { itemAt } from '../item-at.js';
import type { Ride } from './ride.js';
import { Staircase } from './staircase.js';

const RIDE_COUNTS = [1, 2, 3];

interface TradeOff {
  rides: Ride[];
  arrivesAt: number;
  fare: number;
}

/** The journeys that no other beats on all of arrival, fare and number of rides. */
export class TradeOffs {
  private best: TradeOff[] = [];
  /** One for each limit on rides. */
  private staircases = RIDE_COUNTS.map(() => new Staircase([]));

  /** Whether a journey is already known that is at least this good in every way. */
  covers(rideCount: number, arrivesAt: number, fare: number): boolean {
    return fare >= this.fareToBeat(rideCount, arrivesAt);
  }

  /** The lowest known fare for arriving by an instant, in no more than so many rides. */
  fareToBeat(rideCount: number, arrivesAt: number): number {
    return this.staircases[rideCount - 1]?.fareBy(arrivesAt) ?? Infinity;
  }

  /** The earliest known arrival for no more than a fare, in no more than so many rides. */
  arrivalToBeat(rideCount: number, fare: number): number {
    return this.staircases[rideCount - 1]?.arrivalFor(fare) ?? Infinity;
  }

  offer(rides: Ride[], fare: number): void {
    const { arrivesAt } = itemAt(rides, rides.length - 1);
    if (this.covers(rides.length, arrivesAt, fare)) return;
    const unbeaten = this.best.filter(
      (known) =>
        known.arrivesAt < arrivesAt || known.fare < fare || known.rides.length < rides.length,
    );
    this.best = [...unbeaten, { rides, arrivesAt, fare }].sort(
      (a, b) => a.arrivesAt - b.arrivesAt || a.fare - b.fare,
    );
    this.staircases = RIDE_COUNTS.map(
      (count) => new Staircase(this.best.filter((known) => known.rides.length <= count)),
    );
  }

  /** The earliest arrival first. */
  journeys(): Ride[][] {
    return this.best.map((known) => known.rides);
  }
}
