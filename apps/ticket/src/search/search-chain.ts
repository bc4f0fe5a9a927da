import { addDays, dateInZone, Problem, type Search } from '#contracts';
import { Chain } from '#platform';
import type { Station } from '#timetable';
import type { Shelf } from '../stock/offer.js';

export interface Places {
  readonly shelf: Shelf;
  readonly from: Station[];
  readonly to: Station[];
  readonly date: string;
  /** At the boarding station. */
  readonly today: string;
}

export const searchChain = Chain.of<{ shelf: Shelf; search: Search }>()
  .resolve(placesExist)
  .require(placesDiffer)
  .require(dateIsNotPast)
  .require(dateIsOnSale);

function placesExist({ shelf, search }: { shelf: Shelf; search: Search }): Places | Problem {
  const from = shelf.catalog.timetable.place(search.from);
  const to = shelf.catalog.timetable.place(search.to);
  const [boarding] = from;
  if (!boarding || to.length === 0) {
    return new Problem(
      'unknown_station',
      `No station or city is called ${boarding ? search.to : search.from}`,
    );
  }
  return { shelf, from, to, date: search.date, today: dateInZone(shelf.now, boarding.timeZone) };
}

function placesDiffer({ from, to }: Places): Problem | undefined {
  if (new Set([...from, ...to]).size > 1) return undefined;
  return new Problem('invalid_trip', 'Choose two different stations');
}

function dateIsNotPast({ date, today }: Places): Problem | undefined {
  return date < today
    ? new Problem('date_past', `${date} has passed; today is ${today}`)
    : undefined;
}

function dateIsOnSale({ shelf, date, today }: Places): Problem | undefined {
  const daysAhead = shelf.catalog.rules.selling.presaleDays - 1;
  if (date <= addDays(today, daysAhead)) return undefined;
  return new Problem(
    'not_on_sale',
    `Tickets for ${date} go on sale on ${addDays(date, -daysAhead)}`,
  );
}
