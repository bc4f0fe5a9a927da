import { timetableData, train } from '../timetable.fixture.js';
import { Timetable } from '../timetable.js';
import { ListFares } from './list-fares.js';

it("takes a train's lowest rate from its cheapest trip, not from its whole way", () => {
  const timetable = new Timetable(timetableData([train('G1', 'A 08:00, B 09:00, C 10:00')]));
  const fares = new ListFares(timetable, (_, from) => (from.code === 'B' ? 100 : 1000));
  while (fares.prepareMore());
  expect(fares.lowestRateOf(0)).toBeCloseTo(1);
});
