import { HOUR, MINUTE, addDays, dateInZone } from '#contracts';
import { findLegs, type Trip } from '../run.js';
import type { TimetableData } from '../timetable-data.js';
import type { Timetable } from '../timetable.js';
import type { JourneyQuery } from './journey.js';

const start = (trip: Trip) => trip.run.stops[trip.from]!;
const end = (trip: Trip) => trip.run.stops[trip.to]!;

/** For feeds with at most one transfer rule for each pair of stations. */
function connects(data: TimetableData, query: JourneyQuery, first: Trip, second: Trip) {
  const [from, to] = [end(first).code, start(second).code];
  const cityOf = (code: string) => data.stations.find((each) => each.code === code)!.city ?? code;
  const rule = data.transfers.find(
    (each) =>
      each.from === from &&
      each.to === to &&
      (each.fromRoute ?? first.run.route) === first.run.route,
  );
  if (rule ? rule.forbidden : cityOf(from) !== cityOf(to)) return false;
  const usual = from === to ? query.sameStationMinutes : query.sameCityMinutes;
  const needed =
    rule?.seconds === undefined ? usual : Math.max(rule.seconds / 60, query.sameStationMinutes);
  const wait = start(second).departsAt - end(first).arrivesAt;
  return first.run.id !== second.run.id && wait >= needed * MINUTE;
}

/** Every journey that the rules allow, found with no cleverness. */
export function allJourneys(timetable: Timetable, data: TimetableData, query: JourneyQuery) {
  const isAt = (stations: JourneyQuery['from'], stop: { code: string }) =>
    stations.some(({ code }) => code === stop.code);
  const trips = [-2, -1, 0, 1, 2, 3, 4]
    .flatMap((days) => timetable.runsOn(addDays(query.date, days)))
    .flatMap((run) =>
      data.stations.flatMap((from) =>
        data.stations.flatMap((to) => {
          const legs = findLegs(run, from.code, to.code);
          return legs && query.fareOf(run, legs.from, legs.to) !== undefined
            ? { run, ...legs }
            : [];
        }),
      ),
    );

  const following = new Map<Trip, Trip[]>();
  function tripsAfter(last: Trip): Trip[] {
    if (!following.has(last)) {
      const later = trips.filter((next) => {
        const wait = start(next).departsAt - end(last).arrivesAt;
        return wait >= 0 && wait <= query.maxWaitHours * HOUR && !isAt(query.from, start(next));
      });
      following.set(
        last,
        later.filter((next) => connects(data, query, last, next)),
      );
    }
    return following.get(last)!;
  }

  function extend(journey: Trip[]): Trip[][] {
    const last = journey.at(-1)!;
    if (isAt(query.to, end(last))) return [journey];
    if (journey.length > query.maxChanges || isAt(query.from, end(last))) return [];
    return tripsAfter(last).flatMap((next) => extend([...journey, next]));
  }

  return trips
    .filter((trip) => isAt(query.from, start(trip)))
    .filter((trip) => dateInZone(start(trip).departsAt, start(trip).timeZone) === query.date)
    .flatMap((trip) => extend([trip]));
}

/** The distinct scores that no journey beats, each as "arrival rides fare". */
export function bestScores(journeys: Trip[][], fareOf: JourneyQuery['fareOf']) {
  const scores = journeys.map((trips) => [
    end(trips.at(-1)!).arrivesAt,
    trips.length,
    trips.reduce((fare, { run, from, to }) => fare + fareOf(run, from, to)!, 0),
  ]);
  const beats = (a: number[], b: number[]) =>
    a.every((value, at) => value <= b[at]!) && a.join() !== b.join();
  const best = scores.filter((score) => !scores.some((other) => beats(other, score)));
  return [...new Set(best.map((score) => score.join(' ')))].sort();
}
