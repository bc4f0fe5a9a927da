import type { Station } from '../places.js';
import type { Run, Trip } from '../run.js';
import type { ListFares } from './list-fares.js';

export interface ConnectionTimes {
  sameStationMinutes: number;
  sameCityMinutes: number;
  /** From one train's arrival to the next one's departure. */
  maxWaitHours: number;
}

/** The cheapest fare that has seats, or `undefined` if the trip can't be bought. */
export type FareOf = (run: Run, from: number, to: number) => number | undefined;

export interface JourneyQuery extends ConnectionTimes {
  from: readonly Station[];
  to: readonly Station[];
  /** Of the first departure, in its station's zone. */
  date: string;
  /** 0, 1 or 2. */
  maxChanges: number;
  /** `fareOf` sells only what leaves in [now, horizon), so it isn't asked about the rest. */
  now: number;
  horizon: number;
  fareOf: FareOf;
  /** Of the timetable that is searched. `fareOf` never gives less. */
  listFares: ListFares;
}

export interface Journey {
  trips: (Trip & { fare: number })[];
  departsAt: number;
  arrivesAt: number;
  fare: number;
}
