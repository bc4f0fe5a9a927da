import { itemAt } from '../item-at.js';
import type { Ride } from './ride.js';
import { Staircase } from './staircase.js';

export const MOST_RIDES = 3;

interface TradeOff {
  rides: Ride[];
  arrivesAt: number;
  fare: number;
}

/** The journeys that no other beats on all of arrival, fare and number of rides. */
export class TradeOffs {
  /** Rises with each journey that is taken in. */
  version = 0;
  private best: TradeOff[] = [];
  private readonly staircases = Array.from({ length: MOST_RIDES }, () => new Staircase());

  /** The known journeys of no more than so many rides. It stays current. */
  within(rideCount: number): Staircase {
    return itemAt(this.staircases, rideCount - 1);
  }

  offer(rides: Ride[], fare: number): void {
    const { arrivesAt } = itemAt(rides, rides.length - 1);
    if (fare >= this.within(rides.length).fareBy(arrivesAt)) return;
    this.best = this.best.filter(
      (known) =>
        known.arrivesAt < arrivesAt || known.fare < fare || known.rides.length < rides.length,
    );
    this.best.push({ rides, arrivesAt, fare });
    for (const staircase of this.staircases.slice(rides.length - 1)) staircase.add(arrivesAt, fare);
    this.version++;
  }

  /** The earliest arrival first. */
  journeys(): Ride[][] {
    return this.best
      .toSorted((a, b) => a.arrivesAt - b.arrivesAt || a.fare - b.fare)
      .map((known) => known.rides);
  }
}
