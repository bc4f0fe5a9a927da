import { itemAt } from '../item-at.js';
import type { Network } from '../network.js';
import type { Train } from '../train.js';
import type { Journey, JourneyQuery } from './journey.js';
import type { Ride, Stretch } from './ride.js';

/** What the rides of one search cost. */
export class FareBook {
  constructor(
    private readonly network: Network,
    private readonly query: JourneyQuery,
  ) {}

  stretchOf(train: Train, from: number, to: number): Stretch {
    const { callTable } = this.network;
    const first = callTable.firstCallOf(train.position);
    return {
      train,
      from,
      to,
      lastStation: callTable.stationAt(first + to),
      departure: callTable.departureAt(first + from),
      arrival: callTable.arrivalAt(first + to),
      listFare: this.query.listFares.between(train, first + from, first + to),
    };
  }

  /** Looks at the run's seats, which takes as long as weighing a hundred rides by list fare. */
  price(ride: Ride): number {
    if (!ride.isPriced) {
      const { train, from, to } = ride.stretch;
      const run = this.network.runs.of(train, ride.day);
      ride.fare = (run && this.query.fareOf(run, from, to)) ?? Infinity;
      ride.isPriced = true;
    }
    return ride.fare;
  }

  toJourney(rides: Ride[]): Journey {
    const trips = rides.flatMap((ride) => {
      const { train, from, to } = ride.stretch;
      const run = this.network.runs.of(train, ride.day);
      return run ? { run, from, to, fare: this.price(ride) } : [];
    });
    return {
      trips,
      departsAt: itemAt(rides, 0).departsAt,
      arrivesAt: itemAt(rides, rides.length - 1).arrivesAt,
      fare: trips.reduce((total, trip) => total + trip.fare, 0),
    };
  }
}
