import type { Legs } from '../run.js';
import type { Train } from '../train.js';

/** Part of a train's way, on no day in particular. It copies what a search's inner loops read. */
export interface Stretch extends Legs {
  train: Train;
  route: number;
  lastStation: number;
  km: number;
  /** Milliseconds into the service date. */
  departure: number;
  arrival: number;
  /** Once asked for; infinite if it is never sold. */
  listFare: number | undefined;
}

/** A trip that a search is weighing. It gets a run and a fare only if it looks worth taking. */
export interface Ride {
  stretch: Stretch;
  day: number;
  departsAt: number;
  arrivesAt: number;
  /** Once asked for; infinite if it can't be bought. */
  fare: number | undefined;
}

export function stretchOf(train: Train, from: number, to: number): Stretch {
  return {
    train,
    from,
    to,
    route: train.data.route,
    lastStation: train.data.stations[to] ?? NaN,
    km: train.kmAt(to) - train.kmAt(from),
    departure: train.departureAt(from),
    arrival: train.arrivalAt(to),
    listFare: undefined,
  };
}

export function rideOn(day: number, stretch: Stretch): Ride {
  const start = stretch.train.serviceDays.startOf(day);
  return {
    stretch,
    day,
    departsAt: start + stretch.departure,
    arrivesAt: start + stretch.arrival,
    fare: undefined,
  };
}
