import fc from 'fast-check';
import { HOUR, instantAt } from '#contracts';
import type { Trip } from '../run.js';
import { DATE, station, timetableData, train } from '../timetable.fixture.js';
import { Timetable } from '../timetable.js';
import { allJourneys, bestScores } from './brute-force.fixture.js';
import { findJourneys } from './find-journeys.fixture.js';
import type { JourneyQuery } from './journey.js';
import { ListFares, type ListFareOf } from './list-fares.js';

const CODES = [...'ABCDEFGH'];
const TEN_MINUTES = 600;

/** An ordinary day, and the nights on which clocks go forward and back. */
const DAYS = [
  { date: DATE, zones: ['Asia/Shanghai', 'Asia/Shanghai'] },
  { date: '2027-03-14', zones: ['America/New_York', 'America/Phoenix'] },
  { date: '2027-11-06', zones: ['America/Chicago', 'America/New_York'] },
];

/**
 * Trains make short hops, mostly from A towards H, so that many journeys with two changes compete.
 * Among trains that go anywhere, few do, and a bound that prunes too much goes unnoticed.
 */
const anyTrain = fc.record({
  start: fc.nat(143),
  origin: fc.constantFrom(0, 0, 1, 2, 3, 4, 5, 6),
  calls: fc.array(
    fc.record({
      hop: fc.constantFrom(-1, 1, 1, 1, 2, 2, 3),
      ride: fc.integer({ min: 1, max: 24 }),
      dwell: fc.constantFrom(0, 1, 9),
      km: fc.nat(9),
    }),
    { minLength: 2, maxLength: 4 },
  ),
  route: fc.nat(1),
  calendar: fc.constantFrom(0, 0, 0, 1),
  noBoarding: fc.constantFrom([], [], [1], [2]),
  noAlighting: fc.constantFrom([], [], [1], [2]),
});

const anyRule = fc.record(
  {
    from: fc.constantFrom(...CODES),
    to: fc.constantFrom(...CODES),
    seconds: fc.nat(7200),
    forbidden: fc.boolean(),
    fromRoute: fc.constant('fast'),
  },
  { requiredKeys: ['from', 'to'] },
);

const anyNetwork = fc
  .record({
    trains: fc.array(anyTrain, { minLength: 12, maxLength: 30, size: 'max' }),
    transfers: fc.uniqueArray(anyRule, { selector: (rule) => rule.from + rule.to }),
    cities: fc.subarray(['AB', 'CD', 'EF', 'GH'], { maxLength: 3 }),
    day: fc.constantFrom(...DAYS),
  })
  .map(({ trains, transfers, cities, day: { date, zones } }) => {
    const built = trains.map(({ start, origin, calls, ...details }, number) => {
      let [at, time, distance] = [origin, start, 0];
      const stops = calls.map(({ hop, ride, dwell, km }, stop) => ({
        at: stop === 0 ? at : (at = (at + hop + CODES.length) % CODES.length),
        arrival: (time += ride) * TEN_MINUTES,
        departure: (time += dwell) * TEN_MINUTES,
        km: (distance += km),
      }));
      return train(String(number), 'A 0:00', {
        ...details,
        stations: stops.map(({ at }) => at),
        arrivals: stops.map(({ arrival }) => arrival),
        departures: stops.map(({ departure }) => departure),
        km: stops.map(({ km }) => km),
      });
    });
    const stations = CODES.map((code, at) =>
      station(code, { city: cities.find((city) => city.includes(code)), timeZone: zones[at % 2]! }),
    );
    const routes = ['fast', 'slow'].map((id, at) => ({ id, name: id, timeZone: zones[at]! }));
    const midnight = instantAt(date, '00:00', zones[0]!);
    return { date, midnight, data: timetableData(built, { stations, routes, transfers }) };
  });

const anyQuery = fc.record({
  maxChanges: fc.constantFrom(0, 1, 2, 2, 2, 2, 2, 2),
  maxWaitHours: fc.constantFrom(3, 8, 24),
  firstHour: fc.constantFrom(0, 0, 8),
  lastHour: fc.constantFrom(24, 48, Infinity, Infinity),
  // A search's bounds are tight only where fares follow distance.
  tariff: fc.constantFrom('arbitrary', 'linear', 'tapered', 'rising'),
  salt: fc.nat(1000),
});

function hashOf(salt: number, text: string): number {
  return [...text].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1009, salt);
}

function listFareBy(tariff: string, salt: number): ListFareOf {
  return ({ trainNumber }, from, to) => {
    if (tariff === 'arbitrary') return hashOf(salt, trainNumber + from.code + to.code) % 60;
    const km = to.km - from.km;
    const rate = 4 + (hashOf(salt, trainNumber) % 4);
    if (tariff === 'rising') return rate * (km + 3 * Math.max(0, km - 5));
    return rate * (tariff === 'linear' ? km : km + Math.min(km, 4));
  };
}

const label = (trips: Trip[]) => trips.map(({ run, from, to }) => [run.id, from, to]).join();

it('finds the same journeys as brute force, whatever the fares', () => {
  const ridesSeen = new Set<number>();
  fc.assert(
    fc.property(anyNetwork, anyQuery, ({ data, date, midnight }, asked) => {
      const { firstHour, lastHour, tariff, salt, ...limits } = asked;
      const [now, horizon] = [midnight + firstHour * HOUR, midnight + lastHour * HOUR];
      const timetable = new Timetable(data);
      const listFareOf = listFareBy(tariff, salt);
      const fareOf: JourneyQuery['fareOf'] = (run, from, to) => {
        const { departsAt } = run.stops[from]!;
        const hash = hashOf(salt, `${run.id}${from}${to}`);
        if (departsAt < now || departsAt >= horizon || hash % 7 === 0) return undefined;
        return listFareOf(run, run.stops[from]!, run.stops[to]!)! + (hash % 3 ? 0 : hash % 50);
      };
      const query: JourneyQuery = {
        ...limits,
        from: timetable.place(timetable.station('A')!.city),
        to: timetable.place(timetable.station('H')!.city),
        date,
        sameStationMinutes: 20,
        sameCityMinutes: 120,
        now,
        horizon,
        fareOf,
        listFares: new ListFares(timetable, listFareOf),
      };
      const allowed = allJourneys(timetable, data, query);
      const found = findJourneys(timetable, query);

      const scores = found.map(
        ({ arrivesAt, trips, fare }) => `${arrivesAt} ${trips.length} ${fare}`,
      );
      expect(scores.sort()).toEqual(bestScores(allowed, fareOf));
      for (const { trips } of found) {
        expect(allowed.map(label)).toContain(label(trips));
        ridesSeen.add(trips.length);
      }
    }),
    { seed: 6, numRuns: 700, unbiased: true },
  );
  expect(ridesSeen).toEqual(new Set([1, 2, 3]));
});
