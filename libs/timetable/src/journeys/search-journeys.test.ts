import type { TimetableData, TransferData } from '../timetable-data.js';
import { DATE, station, timetableData, train } from '../timetable.fixture.js';
import { Timetable } from '../timetable.js';
import { findJourneys } from './find-journeys.fixture.js';
import type { JourneyQuery } from './journey.js';
import { ListFares } from './list-fares.js';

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
