import { itemAt } from '../item-at.js';
import type { RunCatalogue } from '../run-catalogue.js';
import type { Journey, JourneyQuery } from './journey.js';
import { type Ride, type Stretch } from './ride.js';

const FARES_BEFORE_ESTIMATING = 500;
const ROUTE_FARES_BEFORE_ESTIMATING = 20;

/** The least that rides on one route are taken to cost. */
export class FareFloor {
  private count = 0;
  private lowestPerKm = Infinity;
  private longestKm = 0;
  private trustedPerKm = 0;

  for(km: number): number {
    // Tariffs taper, so the rate says nothing of the distance beyond the longest ride seen.
    return this.trustedPerKm * Math.min(km, this.longestKm);
  }

  /** A rate that is a floor for any ride up to this long. */
  perKm(km: number): number {
    return km > 0 ? this.for(km) / km : 0;
  }

  learn(km: number, fare: number): void {
    this.count++;
    this.lowestPerKm = Math.min(this.lowestPerKm, fare / km);
    this.longestKm = Math.max(this.longestKm, km);
  }

  trust(): void {
    if (this.count >= ROUTE_FARES_BEFORE_ESTIMATING) this.trustedPerKm = this.lowestPerKm;
  }
}

/**
 * The fares that one search has asked for. A national network has far too many rides to price them
 * all, so a long search assumes that no ride undercuts the lowest rate seen on its route.
 */
export class FareBook {
  /** How many fares it has learnt from. */
  count = 0;
  private readonly floors: FareFloor[] = [];

  constructor(
    private readonly runs: RunCatalogue,
    private readonly query: JourneyQuery,
  ) {}

  price(ride: Ride): number {
    if (ride.fare === undefined) {
      const { train, from, to } = ride.stretch;
      const run = this.runs.of(train, ride.day);
      ride.fare = (run && this.query.fareOf(run, from, to)) ?? Infinity;
    }
    return ride.fare;
  }

  /** The least that a ride can cost, without looking at its run. */
  listed({ fare, stretch }: Ride): number {
    if (stretch.listFare === undefined) {
      const { train, from, to } = stretch;
      stretch.listFare =
        this.query.listFareOf(train.name, train.fareStopAt(from), train.fareStopAt(to)) ?? Infinity;
      this.learn(stretch, stretch.listFare);
    }
    return fare ?? stretch.listFare;
  }

  /** The least that a ride can cost, without asking. */
  least({ fare, stretch }: Ride): number {
    return fare ?? stretch.listFare ?? this.floorOf(stretch.route).for(stretch.km);
  }

  floorOf(route: number): FareFloor {
    return (this.floors[route] ??= new FareFloor());
  }

  toJourney(rides: Ride[]): Journey {
    const trips = rides.flatMap((ride) => {
      const { train, from, to } = ride.stretch;
      const run = this.runs.of(train, ride.day);
      return run ? { run, from, to, fare: this.price(ride) } : [];
    });
    return {
      trips,
      departsAt: itemAt(rides, 0).departsAt,
      arrivesAt: itemAt(rides, rides.length - 1).arrivesAt,
      fare: trips.reduce((total, trip) => total + trip.fare, 0),
    };
  }

  private learn({ route, km }: Stretch, fare: number): void {
    if (fare === Infinity || km === 0) return;
    const floor = this.floorOf(route);
    floor.learn(km, fare);
    if (++this.count > FARES_BEFORE_ESTIMATING) floor.trust();
    else if (this.count === FARES_BEFORE_ESTIMATING) this.floors.forEach((each) => each.trust());
  }
}
