import { isoInZone } from '#contracts';
import { findLegs } from './run.js';
import { DATE, station, timetableData, train } from './timetable.fixture.js';
import { Timetable } from './timetable.js';

function trips(timetable: Timetable, from: string, to: string, date = DATE) {
  return timetable
    .directTrips(timetable.place(from), timetable.place(to), date)
    .map((trip) => `${trip.run.id} ${trip.from}-${trip.to}`);
}

describe('direct trips', () => {
  it('lists what leaves the boarding station on the date, overnight trains included', () => {
    const timetable = new Timetable(
      timetableData([train('G1', 'B 09:00, C 10:00'), train('Z1', 'A 20:00, B 49:00, C 52:00')]),
    );
    expect(trips(timetable, 'B', 'C')).toEqual(['Z1_20270102 1-2', 'G1_20270104 0-1']);
    expect(trips(timetable, 'C', 'B')).toEqual([]);
    expect(trips(timetable, 'B', 'C', '2027-02-30')).toEqual([]);
  });

  it("takes the date in the boarding station's own zone", () => {
    const stations = [station('A', { timeZone: 'Europe/Moscow' }), station('B')];
    const timetable = new Timetable(timetableData([train('K3', 'A 02:00, B 09:00')], { stations }));
    expect(trips(timetable, 'A', 'B')).toEqual(['K3_20270105 0-1']);
  });

  it('honours stops that only set down or only pick up', () => {
    const limits = { noBoarding: [2], noAlighting: [1] };
    const timetable = new Timetable(
      timetableData([train('1', 'A 08:00, B 09:00, C 10:00, D 11:00', limits)]),
    );
    expect(trips(timetable, 'A', 'B')).toEqual([]);
    expect(trips(timetable, 'C', 'D')).toEqual([]);
    expect(trips(timetable, 'B', 'C')).toEqual(['1_20270104 1-2']);
  });

  it.each([
    ['A', 'B', { from: 0, to: 1 }],
    ['B', 'A', { from: 1, to: 2 }],
    ['A', 'C', { from: 2, to: 3 }],
    ['A', 'A', undefined],
  ])('agrees with findLegs from %s to %s on a ring', (from, to, legs) => {
    const timetable = new Timetable(
      timetableData([train('R', 'A 08:00, B 09:00, A 10:00, C 11:00, B 12:00')]),
    );
    expect(findLegs(timetable.run('R_20270104')!, from, to)).toEqual(legs);
    expect(trips(timetable, from, to)).toEqual(legs ? [`R_20270104 ${legs.from}-${legs.to}`] : []);
  });

  it("offers each of a city's stations", () => {
    const data = timetableData([train('G1', 'A 08:00, B 08:10, C 10:00')]);
    const timetable = new Timetable(data, { Capital: ['A', 'B'] });
    expect(trips(timetable, 'capital', 'C')).toEqual(['G1_20270104 0-2', 'G1_20270104 1-2']);
  });
});

describe('runs', () => {
  const timetable = new Timetable(
    timetableData([
      train('G1', 'A 08:00, B 09:00'),
      train('G1', 'A 08:00, B 09:00', { calendar: 1 }),
      train('26', 'A 08:00, B 09:00'),
      train('26', 'C 08:00, D 09:00', { calendar: 1 }),
      train('26', 'C 08:30, D 09:30', { calendar: 1 }),
      train('26', 'C 08:30, E 09:30', { calendar: 1 }),
      train('Été/7 快', 'A 08:00, B 09:00', { calendar: 1 }),
    ]),
  );

  it('gives each run one id, longer only on dates when its number is shared', () => {
    expect(timetable.runsOn('2027-01-05').map((run) => run.id)).toEqual([
      'G1_20270105',
      '26_20270105',
    ]);
    const runs = timetable.runsOn(DATE);
    expect(runs.map((run) => run.id.replace('_20270104', ''))).toEqual([
      'G1',
      '26_A',
      '26_C_0800',
      '26_C_0830_1',
      '26_C_0830_2',
      'Ete-7-iy3',
    ]);
  });

  it('finds a run by its id in a fresh index', () => {
    const data = timetableData([train('26', 'A 08:00, B 09:00'), train('26', 'C 08:00, D 09:00')]);
    const [, run] = new Timetable(data).runsOn(DATE);
    expect(new Timetable(data).run('26_C_20270104')).toStrictEqual(JSON.parse(JSON.stringify(run)));
  });

  it.each(['', 'G1', 'G1_20270230', 'G1_20300101', 'G1_00000000', '26_20270104', '__proto__'])(
    'has no run %j',
    (id) => expect(timetable.run(id)).toBeUndefined(),
  );

  it('counts times from noon less twelve hours when the clocks change', () => {
    const routes = [{ id: 'east', name: 'East', timeZone: 'America/New_York' }];
    const east = new Timetable(
      timetableData([train('66', 'A 22:00, B 28:00'), train('7', 'A 08:00, B 09:00')], { routes }),
    );
    const times = (id: string) =>
      east.run(id)!.stops.map((stop) => isoInZone(stop.departsAt, 'America/New_York'));
    expect(times('66_20260307')).toEqual([
      '2026-03-07T22:00:00-05:00',
      '2026-03-08T05:00:00-04:00',
    ]);
    expect(times('7_20260308')[0]).toBe('2026-03-08T08:00:00-04:00');
  });
});
