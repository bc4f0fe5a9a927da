import type { Timetable } from '../timetable.js';
import type { Journey, JourneyQuery } from './journey.js';
import type { Ride } from './ride.js';
import { Search } from './search.js';
import { SecondRides } from './second-rides.js';

/**
 * Finds the journeys that no other beats on all of arrival, changes and fare, the earliest first. It
 * goes in short steps, between which a server can do other work.
 *
 * This is RAPTOR, with a round for each ride. The last round is worked backwards from the
 * destination and joined to each earlier ride at once, so every journey found prunes the rest.
 */
export function* searchJourneys(
  timetable: Timetable,
  query: JourneyQuery,
): Generator<void, Journey[]> {
  while (query.listFares.prepareMore()) yield;
  const search = new Search(timetable.network, query);
  const { best, fares, origins, targets } = search;
  const onward: Ride[] = [];
  for (const ride of search.firstRides()) {
    const station = ride.stretch.lastStation;
    if (!targets.has(station)) {
      if (!origins.has(station)) onward.push(ride);
    } else if (ride.fare < best.within(1).fareBy(ride.arrivesAt)) {
      best.offer([ride], fares.price(ride));
    }
  }
  if (query.maxChanges >= 1) {
    yield;
    for (const ride of onward) search.finish([], 0, ride);
  }
  if (query.maxChanges >= 2) {
    yield;
    yield* new SecondRides(search, onward).follow();
  }
  return best.journeys().map((rides) => fares.toJourney(rides));
}
