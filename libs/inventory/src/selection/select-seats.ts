import type { Accommodation, Preferences } from '#contracts';
import type { Pool } from '../pool/pool.js';
import { intersection } from '../seat-set.js';
import { berthSelector } from './berth-selector.js';
import type { Seating, SeatRequest, Selection } from './request.js';
import { seatWithChanges } from './seat-changes.js';
import { seatSelector } from './seat-selector.js';
import type { SeatSelector, Wish } from './selector.js';
import { standingSelector } from './standing-selector.js';
import { Vacancies } from './vacancies.js';

const SELECTORS: Readonly<Record<Accommodation, SeatSelector>> = {
  seats: seatSelector,
  berths: berthSelector,
  standing: standingSelector,
};

/** Chooses seats for a party without taking them. */
export function selectSeats(pool: Pool, request: SeatRequest): Selection {
  const { legs, party, access, preferences } = request;
  if (party.length === 0) throw new RangeError('A party has at least one member');
  const mustChange = pool.count(legs, access) < party.length;
  if (
    mustChange &&
    !(preferences?.allowSeatChange && pool.countWithSeatChanges(legs, access) >= party.length)
  ) {
    return { outcome: 'sold_out' };
  }
  const seat = (wish: Wish): Seating | undefined =>
    trySeating(pool, narrowed(pool, request, wish), wish, mustChange);

  const wish = preferences && wishFor(SELECTORS[pool.layout.kind], preferences);
  if (wish) {
    const seats = seat(wish);
    if (seats) return { outcome: 'seated', seats, wishMet: true };
    if (preferences.required) return { outcome: 'wish_unavailable' };
  }
  for (const lesserWish of fallbacksOf(wish)) {
    const seats = seat(lesserWish);
    if (seats) return { outcome: 'seated', seats, wishMet: wish ? false : null };
  }
  throw new Error('A seat selector refused a party that there is room for');
}

/** The parts of the preferences that say something to this selector, if any do. */
function wishFor({ understands }: SeatSelector, preferences: Preferences): Wish | undefined {
  const parts = understands.filter((part) => preferences[part]?.length);
  return parts.length === 0
    ? undefined
    : Object.fromEntries(parts.map((part) => [part, preferences[part]]));
}

/** What to try when a wish fails: the same seats in another carriage, that carriage, anything. */
function fallbacksOf(wish: Wish = {}): Wish[] {
  const { carriage, ...rest } = wish;
  return carriage !== undefined && Object.keys(rest).length > 0 ? [rest, { carriage }, {}] : [{}];
}

function narrowed(
  { layout }: Pool,
  request: SeatRequest,
  { carriage, position }: Wish,
): SeatRequest {
  if (carriage === undefined && position === undefined) return request;
  return {
    ...request,
    access: intersection(request.access, layout.seatsMatching({ carriage, position })),
  };
}

function trySeating(
  pool: Pool,
  request: SeatRequest,
  wish: Wish,
  mustChange: boolean,
): Seating | undefined {
  const { legs, party, access } = request;
  const { kind } = pool.layout;
  // Nobody wants the standing room packed into the first carriage.
  const vacancies = new Vacancies(
    pool,
    kind === 'standing' ? { ...request, packing: 'first-fit' } : request,
  );
  if (vacancies.end >= party.length) {
    return SELECTORS[kind].select(vacancies, party, wish)?.map((seat) => [{ seat, legs }]);
  }
  if (!mustChange && kind !== 'standing') return undefined;
  const namesSeats = wish.letters ?? wish.seats ?? wish.berths;
  if (namesSeats || pool.countWithSeatChanges(legs, access) < party.length) return undefined;
  return seatWithChanges(pool, request);
}
