import { itemAt } from '../item-at.js';
import type { RunCatalogue } from '../run-catalogue.js';
import type { RouteData } from '../timetable-data.js';
import type { FareOf, Journey } from './journey.js';
import { kmOf, type Ride, type Stretch } from './ride.js';

const FARES_BEFORE_ESTIMATING = 500;
const ROUTE_FARES_BEFORE_ESTIMATING = 20;

interface RouteFares {
  count: number;
  lowestPerKm: number;
  longestKm: number;
}

/**
 * The fares that one search has asked for. A national network has far too many rides to price them
 * all, so a long search assumes that no ride undercuts the lowest rate seen on its route.
 */
export class FareBook {
  private count = 0;
  private readonly routes = new Map<RouteData, RouteFares>();

  constructor(
    private readonly runs: RunCatalogue,
    private readonly fareOf: FareOf,
  ) {}

  price(ride: Ride): number {
    if (ride.fare === undefined) {
      const run = this.runs.of(ride.train, ride.day);
      ride.fare = (run && this.fareOf(run, ride.from, ride.to)) ?? Infinity;
      this.learn(ride, ride.fare);
    }
    return ride.fare;
  }

  /** The least that a ride can cost, without asking. */
  least(ride: Ride): number {
    return ride.fare ?? this.floor(ride);
  }

  floor(stretch: Stretch): number {
    if (this.count < FARES_BEFORE_ESTIMATING) return 0;
    const seen = this.routes.get(stretch.train.route);
    if (!seen || seen.count < ROUTE_FARES_BEFORE_ESTIMATING) return 0;
    // Tariffs taper, so the rate says nothing of the distance beyond the longest ride seen.
    return seen.lowestPerKm * Math.min(kmOf(stretch), seen.longestKm);
  }

  toJourney(rides: Ride[]): Journey {
    const trips = rides.flatMap((ride) => {
      const run = this.runs.of(ride.train, ride.day);
      return run ? { run, from: ride.from, to: ride.to, fare: this.price(ride) } : [];
    });
    return {
      trips,
      departsAt: itemAt(rides, 0).departsAt,
      arrivesAt: itemAt(rides, rides.length - 1).arrivesAt,
      fare: trips.reduce((total, trip) => total + trip.fare, 0),
    };
  }

  private learn(ride: Ride, fare: number): void {
    const km = kmOf(ride);
    if (fare === Infinity || km === 0) return;
    const seen = this.routes.get(ride.train.route);
    this.count++;
    this.routes.set(ride.train.route, {
      count: (seen?.count ?? 0) + 1,
      lowestPerKm: Math.min(seen?.lowestPerKm ?? Infinity, fare / km),
      longestKm: Math.max(seen?.longestKm ?? 0, km),
    });
  }
}
