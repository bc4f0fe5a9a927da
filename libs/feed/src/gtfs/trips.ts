import type { CalendarData } from '#timetable';
import type { Calendars } from './calendars.js';
import { FEED_LIMITS } from './limits.js';
import type { Route } from './routes.js';
import type { Row } from './row.js';
import type { StopPlace } from './stops.js';
import type { Tables } from './tables.js';

const NOT_AVAILABLE = 1;
const ASK_THE_DRIVER = 3;

export interface StopTime {
  line: number;
  sequence: number;
  place: StopPlace;
  arrival: number | undefined;
  departure: number | undefined;
  travelled: number | undefined;
  boards: boolean;
  alights: boolean;
}

export interface Frequency {
  start: number;
  end: number;
  headway: number;
}

/** A row of trips.txt, with its rows from the other tables. */
export interface FeedTrip {
  line: number;
  number: string;
  route: Route;
  calendar: CalendarData;
  stopTimes: StopTime[];
  frequencies: Frequency[];
}

interface References {
  routes: Map<string, Route>;
  calendars: Calendars;
  places: Map<string, StopPlace>;
}

function readStopTime(row: Row, places: Map<string, StopPlace>): StopTime {
  const arrival = row.time('arrival_time');
  const departure = row.time('departure_time');
  return {
    line: row.line,
    sequence: row.integer('stop_sequence', 0) ?? row.missing('stop_sequence'),
    place: row.reference('stop_id', places, 'stops.txt'),
    arrival: arrival ?? departure,
    departure: departure ?? arrival,
    travelled: row.number('shape_dist_traveled', 0, Number.MAX_SAFE_INTEGER),
    boards: row.integer('pickup_type', 0, ASK_THE_DRIVER) !== NOT_AVAILABLE,
    alights: row.integer('drop_off_type', 0, ASK_THE_DRIVER) !== NOT_AVAILABLE,
  };
}

function readFrequency(row: Row): Frequency {
  const start = row.time('start_time') ?? row.missing('start_time');
  const end = row.time('end_time') ?? row.missing('end_time');
  if (end < start) row.refuse('end_time', 'is before start_time');
  return { start, end, headway: row.integer('headway_secs', 1) ?? row.missing('headway_secs') };
}

/** Trips by id, with stop times in order. A fault in any of a trip's rows drops the whole trip. */
export async function readTrips(
  tables: Tables,
  { routes, calendars, places }: References,
): Promise<Map<string, FeedTrip>> {
  const trips = new Map<string, FeedTrip>();
  const dropped = new Set<string>();
  const unusedServices = new Map(calendars.datedOnly);

  function drop(row: Row): void {
    const id = row.id('trip_id');
    if (id === undefined) return;
    trips.delete(id);
    dropped.add(id);
  }

  /** A dropped trip has been reported once, which is enough. */
  function tripOf(row: Row): FeedTrip | undefined {
    const id = row.requiredId('trip_id');
    if (dropped.has(id)) return undefined;
    return trips.get(id) ?? row.refuse('trip_id', 'is not in trips.txt');
  }

  function addTrip(row: Row): void {
    unusedServices.delete(row.id('service_id') ?? '');
    const id = row.requiredId('trip_id');
    if (trips.has(id) || dropped.has(id)) row.refuse('trip_id', 'is used by an earlier row too');
    trips.set(id, {
      line: row.line,
      number: row.id('trip_short_name') ?? id,
      route: row.reference('route_id', routes, 'routes.txt'),
      calendar: row.reference('service_id', calendars.byId, 'calendar.txt or calendar_dates.txt'),
      stopTimes: [],
      frequencies: [],
    });
  }

  function addStopTime(row: Row): void {
    const stops = tripOf(row)?.stopTimes.push(readStopTime(row, places)) ?? 0;
    if (stops > FEED_LIMITS.stopsInTrip) {
      row.refuse('trip_id', `has more stops than the limit of ${FEED_LIMITS.stopsInTrip}`);
    }
  }

  function addFrequency(row: Row): void {
    tripOf(row)?.frequencies.push(readFrequency(row));
  }

  await tables.read('trips', ['trip_id', 'route_id', 'service_id'], addTrip, drop);
  // Such an id is likely mistyped, and the trains that it was meant to add would not be sold.
  for (const [id, line] of unusedServices) {
    tables.skip('calendar_dates', line, `service_id "${id}" is used by no trip`);
  }
  const stopColumns = ['trip_id', 'stop_id', 'stop_sequence', 'arrival_time', 'departure_time'];
  await tables.read('stop_times', stopColumns, addStopTime, drop);
  const frequencyColumns = ['trip_id', 'start_time', 'end_time', 'headway_secs'];
  await tables.read('frequencies', frequencyColumns, addFrequency, drop);
  for (const trip of trips.values()) trip.stopTimes.sort((a, b) => a.sequence - b.sequence);
  return trips;
}
