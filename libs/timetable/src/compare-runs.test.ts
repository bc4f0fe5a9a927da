import { compareRuns } from './compare-runs.js';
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

  it.each([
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
