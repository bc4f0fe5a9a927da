import type { Legs } from '../run.js';
import type { Train } from '../train.js';

/** Part of a train's way, on no day in particular. It copies what a search's inner loops read. */
export interface Stretch extends Legs {
  train: Train;
  lastStation: number;
  /** Milliseconds into the service date. */
  departure: number;
  arrival: number;
  /** Infinite if it is never sold. */
  listFare: number;
}

/** A trip that a search is weighing. It gets a run and a price only if it looks worth taking. */
export interface Ride {
  stretch: Stretch;
  day: number;
  departsAt: number;
  arrivesAt: number;
  /** The list fare until it is priced. Then it may be more, and is infinite if no seat is left. */
  fare: number;
  isPriced: boolean;
}

export function rideOn(day: number, stretch: Stretch): Ride {
  const start = stretch.train.serviceDays.startOf(day);
  return {
    stretch,
    day,
    departsAt: start + stretch.departure,
    arrivesAt: start + stretch.arrival,
    fare: stretch.listFare,
    isPriced: false,
  };
}
