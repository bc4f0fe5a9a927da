import { setImmediate } from 'node:timers/promises';
import { sumOf } from '#contracts';
import { itemAt, type CalendarData, type TrainData } from '#timetable';
import { firstFall, inferDistanceUnit, kmAlong } from './distances.js';
import { FeedError, RowFault } from './feed-error.js';
import { fillGaps } from './fill-gaps.js';
import { FEED_LIMITS } from './limits.js';
import type { Tables } from './tables.js';
import type { FeedTrip, Frequency, StopTime } from './trips.js';

const TRIPS_BETWEEN_PAUSES = 500;
const FALLING_DISTANCE = 'shape_dist_traveled falls, so the trip is measured by its coordinates';

type Pattern = Omit<TrainData, 'calendar'>;

/** Nobody travels before the first departure or after the last arrival. */
function closeEnds(stopTimes: StopTime[]): void {
  const first = itemAt(stopTimes, 0);
  const last = itemAt(stopTimes, stopTimes.length - 1);
  const untimed = [first, last].find((end) => end.arrival === undefined);
  if (untimed) throw new RowFault("a trip's first and last stops need a time", untimed.line);
  first.arrival = first.departure;
  last.departure = last.arrival;
  first.alights = true;
  last.boards = true;
}

function checkOrder(stopTimes: StopTime[]): void {
  let latest = 0;
  let previousSequence: number | undefined;
  for (const { line, sequence, arrival = latest, departure = latest } of stopTimes) {
    if (sequence === previousSequence) {
      throw new RowFault(`stop_sequence ${sequence} is used twice in the trip`, line);
    }
    if (arrival < latest || departure < arrival) {
      throw new RowFault('the time goes backwards; write 01:30 after midnight as 25:30:00', line);
    }
    previousSequence = sequence;
    latest = departure;
  }
}

function stopsWhere(stopTimes: StopTime[], matches: (stopTime: StopTime) => boolean): number[] {
  return stopTimes.flatMap((stopTime, stop) => (matches(stopTime) ? stop : []));
}

function toPattern({ number, route, stopTimes }: FeedTrip, unitInKm: number): Pattern {
  closeEnds(stopTimes);
  checkOrder(stopTimes);
  const km = kmAlong(stopTimes, unitInKm);
  const statedArrivals = stopTimes.map((stopTime) => stopTime.arrival);
  const statedDepartures = stopTimes.map((stopTime) => stopTime.departure);
  const arrivals = fillGaps(statedArrivals, km, statedDepartures).map(Math.round);
  const noBoarding = stopsWhere(stopTimes, (stopTime) => !stopTime.boards);
  const noAlighting = stopsWhere(stopTimes, (stopTime) => !stopTime.alights);
  const fareZones = stopTimes.map(({ place }) => place.fareZone ?? '');
  return {
    number,
    route: route.position,
    stations: stopTimes.map(({ place }) => place.station),
    arrivals,
    departures: arrivals.map((arrival, stop) => statedDepartures[stop] ?? arrival),
    km,
    ...(noBoarding.length > 0 && { noBoarding }),
    ...(noAlighting.length > 0 && { noAlighting }),
    ...(fareZones.some(Boolean) && { fareZones }),
  };
}

function departureCount({ start, end, headway }: Frequency): number {
  return Math.max(1, Math.ceil((end - start) / headway));
}

function checkStopTimeCount(trips: FeedTrip[]): void {
  let count = 0;
  for (const { stopTimes, frequencies } of trips) {
    const departures = sumOf(frequencies, departureCount);
    count += stopTimes.length * Math.max(1, departures);
  }
  if (count > FEED_LIMITS.stopTimes) {
    throw new FeedError(
      `The feed has ${count} stop times with its frequencies written out, ` +
        `over the limit of ${FEED_LIMITS.stopTimes}.`,
    );
  }
}

function repeat(pattern: Pattern, frequency: Frequency): Pattern[] {
  return Array.from({ length: departureCount(frequency) }, (_, turn) => {
    const shift = frequency.start + turn * frequency.headway - itemAt(pattern.departures, 0);
    return {
      ...pattern,
      arrivals: pattern.arrivals.map((time) => time + shift),
      departures: pattern.departures.map((time) => time + shift),
    };
  });
}

/** A train for each sound trip, or one for each departure of a trip with frequencies. */
export async function buildTrains(
  tables: Tables,
  trips: FeedTrip[],
): Promise<{ trains: TrainData[]; calendars: CalendarData[]; tripCount: number }> {
  checkStopTimeCount(trips);
  const unitInKm = inferDistanceUnit(trips.map((trip) => trip.stopTimes));
  const calendars = new Map<CalendarData, number>();
  const trains: TrainData[] = [];
  let tripCount = 0;
  for (const [position, trip] of trips.entries()) {
    if (position % TRIPS_BETWEEN_PAUSES === 0) await setImmediate();
    if (trip.stopTimes.length < 2) {
      tables.skip('trips', trip.line, 'the trip has fewer than two stops in stop_times.txt');
      continue;
    }
    tables.attempt('stop_times', trip.line, () => {
      const pattern = toPattern(trip, unitInKm);
      const fall = firstFall(trip.stopTimes);
      if (fall) tables.skip('stop_times', fall.line, FALLING_DISTANCE);
      const repeats = trip.frequencies.flatMap((frequency) => repeat(pattern, frequency));
      const calendar = calendars.get(trip.calendar) ?? calendars.size;
      calendars.set(trip.calendar, calendar);
      for (const each of repeats.length > 0 ? repeats : [pattern]) {
        trains.push({ ...each, calendar });
      }
      tripCount++;
    });
  }
  return { trains, calendars: [...calendars.keys()], tripCount };
}
