import { HOUR } from '#contracts';
import { compareRuns, idAmongPinned, isDisplaced } from './compare-runs.js';
import type { TrainData } from './timetable-data.js';
import { timetableData, train } from './timetable.fixture.js';
import { Timetable } from './timetable.js';

const CALLS = 'A 08:00, B 09:00, C 10:00';

function run(calls: string, details?: Partial<TrainData>) {
  return new Timetable(timetableData([train('G1', calls, details)])).run('G1_20270104')!;
}

describe('compareRuns', () => {
  it('ignores what changes no ticket', () => {
    expect(compareRuns(run(CALLS), run(CALLS, { km: [0, 1, 2] }))).toEqual({ kind: 'unchanged' });
  });

  it('sees a retiming', () => {
    expect(compareRuns(run(CALLS), run('A 08:00, B 09:05, C 10:00'))).toEqual({ kind: 'retimed' });
  });

  it('takes up to 12 hours as a retiming', () => {
    expect(compareRuns(run(CALLS), run('A 19:59, B 20:59, C 21:59'))).toEqual({ kind: 'retimed' });
  });

  it.each([
    [
      'It calls at Station C about 12 hours later. Check its service date.',
      run('A 08:00, B 09:00, C 22:00'),
    ],
    ['It is no longer in the timetable.', undefined],
    ['It no longer calls at Station B.', run('A 08:00, C 10:00')],
    ['It now also calls at Station D.', run(`${CALLS}, D 11:00`)],
    ['It makes 4 stops at the same stations, not 3.', run(`${CALLS}, A 11:00`)],
    ['It calls at its stations in another order.', run('A 08:00, C 09:00, B 10:00')],
    ['Passengers can no longer board at Station B.', run(CALLS, { noBoarding: [1] })],
    ['Passengers can no longer alight at Station B.', run(CALLS, { noAlighting: [1] })],
  ])('says: %s', (reason, next) => {
    expect(compareRuns(run(CALLS), next)).toEqual({ kind: 'changed', reason });
  });
});

describe('a train moved from 23:55 to 00:05 of the same service date', () => {
  const sold = run('A 23:55, B 50:00');
  const next = new Timetable(
    timetableData([
      train('G1', 'A 00:05, B 26:10'),
      train('G2', 'A 23:55, B 49:00'),
      train('G3', 'A 23:55, C 49:00'),
    ]),
  );

  it('makes another journey', () => {
    expect(compareRuns(sold, next.run(sold.id))).toEqual({
      kind: 'changed',
      reason: 'It calls at Station A about 24 hours earlier. Check its service date.',
    });
    expect(isDisplaced(sold, next.run(sold.id))).toBe(true);
    expect(isDisplaced(sold, run('A 24:05, B 50:10'))).toBe(false);
  });

  it("may now be the next day's run, or the train that has its path and time", () => {
    expect(next.runsLike(sold).map(({ id }) => id)).toEqual(['G1_20270105', 'G2_20270104']);
  });
});

describe('the id of a run among pinned ones', () => {
  const planned = run(CALLS);
  const IDS = ['G1_20270104', 'G1_v2_20270104', 'G1_v3_20270104'];

  it.each([
    [[], 0],
    [[11], 0],
    [[12], 1],
    [[-24, 1], 1],
    [[0, 13], 0],
    [[-13, 13], 2],
  ])('with pinned runs %j hours away', (shifts, expected) => {
    const departures = new Map(
      shifts.map((hours, index) => [IDS[index]!, planned.stops[0]!.departsAt + hours * HOUR]),
    );
    expect(idAmongPinned(planned, departures)).toBe(IDS[expected]);
  });

  it('is the only one by which a timetable knows it', () => {
    const renamed = { [planned.id]: 'G1_v2_20270104' };
    const timetable = new Timetable(timetableData([train('G1', CALLS)]), {}, renamed);
    expect(timetable.runsOn('2027-01-04')).toEqual([{ ...planned, id: 'G1_v2_20270104' }]);
    expect(timetable.run('G1_v2_20270104')).toBe(timetable.runRenamedFrom(planned.id));
    expect(timetable.run(planned.id)).toBeUndefined();
  });
});
