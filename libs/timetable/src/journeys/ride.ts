import { itemAt } from '../item-at.js';
import type { Legs } from '../run.js';
import type { Train } from '../train.js';

/** Part of a train's way, on no day in particular. */
export interface Stretch extends Legs {
  train: Train;
}

/** A trip that a search is weighing. It gets a run and a fare only if it looks worth taking. */
export interface Ride extends Stretch {
  day: number;
  departsAt: number;
  arrivesAt: number;
  /** Once asked for; infinite if it can't be bought. */
  fare: number | undefined;
}

export function rideOn(day: number, { train, from, to }: Stretch): Ride {
  const start = train.serviceDays.startOf(day);
  const departsAt = start + train.departureAt(from);
  return {
    train,
    from,
    to,
    day,
    departsAt,
    arrivesAt: start + train.arrivalAt(to),
    fare: undefined,
  };
}

export function lastStationOf({ train, to }: Stretch): number {
  return itemAt(train.data.stations, to);
}

export function kmOf({ train, from, to }: Stretch): number {
  return itemAt(train.data.km, to) - itemAt(train.data.km, from);
}
