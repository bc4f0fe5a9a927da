import type { Timetable } from '../timetable.js';
import type { JourneyQuery } from './journey.js';
import { searchJourneys } from './search-journeys.js';

/** A search, run to its end. */
export function findJourneys(timetable: Timetable, query: JourneyQuery) {
  const search = searchJourneys(timetable, query);
  let step = search.next();
  while (!step.done) step = search.next();
  return step.value;
}
