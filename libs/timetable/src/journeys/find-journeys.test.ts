import fc from 'fast-check';
import { HOUR } from '#contracts';
import type { Trip } from '../run.js';
import type { TimetableData, TransferData } from '../timetable-data.js';
import { DATE, station, timetableData, train } from '../timetable.fixture.js';
import { Timetable } from '../timetable.js';
import { allJourneys, bestScores } from './brute-force.fixture.js';
import { findJourneys } from './find-journeys.js';
import type { JourneyQuery } from './journey.js';
import { ListFares, type ListFareOf } from './list-fares.js';

const CODES = [...'ABCDEFGH'];

function queryOn(timetable: Timetable, details: Partial<JourneyQuery> = {}): JourneyQuery {
  return {
    from: timetable.place('A'),
    to: timetable.place('H'),
    date: DATE,
    maxChanges: 2,
    sameStationMinutes: 20,
    sameCityMinutes: 120,
    maxWaitHours: 12,
    now: 0,
    horizon: Infinity,
    fareOf: (run, from, to) => (run.route === 'fast' ? 50 : 10) * (to - from),
    listFares: new ListFares(timetable, ({ route }) => (route === 'fast' ? 50 : 10)),
    ...details,
  };
}

function trainsTaken(data: TimetableData, cities = {}) {
  const timetable = new Timetable(data, cities);
  return findJourneys(timetable, queryOn(timetable)).map(({ trips }) =>
    trips.map(({ run }) => run.trainNumber).join('+'),
  );
}

describe('findJourneys', () => {
  it('trades off arrival, changes and fare, and waits least among equals', () => {
    const data = timetableData([
      train('G0', 'A 06:00, B 07:00'),
      train('G1', 'A 08:00, B 09:00'),
      train('G2', 'B 09:20, H 10:00'),
      train('G3', 'A 08:00, H 12:00'),
      train('G4', 'A 08:00, H 13:00'),
      train('K1', 'A 08:00, H 20:00', { route: 1 }),
    ]);
    expect(trainsTaken(data)).toEqual(['G1+G2', 'G3', 'K1']);
  });

  const crossing = [
    train('G1', 'A 08:00, B 09:00'),
    train('G2', 'C 09:30, H 10:00'),
    train('G3', 'C 11:00, H 12:00'),
  ];

  it('crosses a city, but only a city', () => {
    expect(trainsTaken(timetableData(crossing), { City: ['B', 'C'] })).toEqual(['G1+G3']);
    const namesakes = CODES.map((code) =>
      station(code, 'BC'.includes(code) ? { name: 'Ardmore' } : {}),
    );
    expect(trainsTaken(timetableData(crossing, { stations: namesakes }))).toEqual([]);
  });

  it.each<[Partial<TransferData>[], string[]]>([
    [[{ seconds: 1800 }], ['G1+G2']],
    [[{ seconds: 1860 }], ['G1+G3']],
    [[{ forbidden: true }], []],
    [[{ seconds: 60 }, { forbidden: true, toTrain: 'G2' }], ['G1+G3']],
    [[{ forbidden: true }, { seconds: 60, fromRoute: 'fast' }], ['G1+G2']],
  ])("follows the feed's rules %j", (rules, expected) => {
    const transfers = rules.map((rule) => ({ from: 'B', to: 'C', ...rule }));
    expect(trainsTaken(timetableData(crossing, { transfers }))).toEqual(expected);
  });

  const code = fc.constantFrom(...CODES);
  const anyTrain = fc.record({
    start: fc.nat(143),
    calls: fc.array(fc.tuple(code, fc.integer({ min: 1, max: 24 })), {
      minLength: 2,
      maxLength: 5,
    }),
    route: fc.nat(1),
    calendar: fc.constantFrom(0, 0, 0, 1),
    noBoarding: fc.subarray([1, 2, 3], { maxLength: 1 }),
    noAlighting: fc.subarray([1, 2, 3], { maxLength: 1 }),
  });
  const anyRule = fc.record(
    {
      from: code,
      to: code,
      seconds: fc.nat(7200),
      forbidden: fc.boolean(),
      fromRoute: fc.constant('fast'),
    },
    { requiredKeys: ['from', 'to'] },
  );
  const anyNetwork = fc
    .record({
      trains: fc.array(anyTrain, { minLength: 6, maxLength: 16 }),
      transfers: fc.uniqueArray(anyRule, { selector: (rule) => rule.from + rule.to }),
      cities: fc.array(fc.constantFrom(undefined, 'East', 'West'), { minLength: 8, maxLength: 8 }),
    })
    .map(({ trains, transfers, cities }) => {
      const built = trains.map(({ start, calls, ...details }, number) => {
        let tenths = start;
        const times = calls.map(([at, ride]) => `${at} 0:${(tenths += ride) * 10}`);
        return train(`T${number}`, times.join(', '), details);
      });
      const stations = CODES.map((each, at) => station(each, { city: cities[at] }));
      return timetableData(built, { stations, transfers });
    });

  it('agrees with brute force, whatever the fares', () => {
    const label = (trips: Trip[]) => trips.map(({ run, from, to }) => [run.id, from, to]).join();
    const ridesSeen = new Set<number>();
    const anyQuery = fc.record({
      maxChanges: fc.constantFrom(0, 1, 2, 2, 2),
      maxWaitHours: fc.constantFrom(3, 8, 24),
      horizon: fc
        .constantFrom(12, 24, Infinity, Infinity)
        .map((hours) => Date.parse(DATE) + hours * HOUR),
      now: fc.constantFrom(0, 0, Date.parse(DATE)),
      salt: fc.nat(1000),
    });
    fc.assert(
      fc.property(anyNetwork, anyQuery, (data, { salt, ...limits }) => {
        const timetable = new Timetable(data);
        const listFareOf: ListFareOf = ({ trainNumber }, from, to) =>
          (salt + trainNumber.length + 7 * from.code.charCodeAt(0) * to.code.charCodeAt(0)) % 60;
        const fareOf: JourneyQuery['fareOf'] = (run, from, to) => {
          const { departsAt } = run.stops[from]!;
          if (departsAt < limits.now || departsAt >= limits.horizon) return undefined;
          const hash = [...`${run.id}${from}${to}`].reduce(
            (sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1009,
            salt,
          );
          const listed = listFareOf(run, run.stops[from]!, run.stops[to]!)!;
          return hash % 7 === 0 ? undefined : listed + (hash % 2) * (hash % 100);
        };
        const from = timetable.place(timetable.station('A')!.city);
        const to = timetable.place(timetable.station('H')!.city);
        const listFares = new ListFares(timetable, listFareOf);
        const query = queryOn(timetable, { ...limits, from, to, fareOf, listFares });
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
      { seed: 6, numRuns: 200 },
    );
    expect(ridesSeen).toEqual(new Set([1, 2, 3]));
  });

  it.each([1500, 700, 0])('finds the best of 1,500 trains with room for %i fares', (room) => {
    const trains = Array.from({ length: 1500 }, (_, number) => {
      const minutes = Math.floor(number / 3);
      const [from, to] = ['AB', 'BC', 'CH'][number % 3]!;
      const route = minutes % 2;
      const start = (number % 3) * 90 + minutes;
      return train(`T${number}`, `${from} 0:${start}, ${to} 0:${start + 60 + route * 120}`, {
        route,
      });
    });
    const timetable = new Timetable(timetableData(trains));
    const listFares = new ListFares(timetable, ({ route }) => (route === 'fast' ? 50 : 10), room);
    const fares = findJourneys(timetable, queryOn(timetable, { listFares })).map(
      ({ fare }) => fare,
    );
    expect(fares).toEqual([150, 110, 70, 30]);
  });
});
