import type { Carriage, Preferences } from '#contracts';
import { layoutsOf, Pool, selectSeats, type Layout, type Legs, type SeatRequest } from './index.js';

export const SECOND: Carriage = { kind: 'seats', seatClass: 'second', rows: 18, pattern: 'ABC|DF' };
export const FIRST: Carriage = { kind: 'seats', seatClass: 'first', rows: 15, pattern: 'AC|DF' };
export const BUSINESS: Carriage = {
  kind: 'seats',
  seatClass: 'business',
  rows: 2,
  pattern: 'AC|F',
  missing: ['01C'],
};
export const HARD_SEAT: Carriage = {
  kind: 'numbered-seats',
  seatClass: 'hard-seat',
  seats: 118,
  pattern: '3+2',
};
export const HARD_SLEEPER: Carriage = {
  kind: 'berths',
  seatClass: 'hard-sleeper',
  bays: 11,
  levels: ['lower', 'middle', 'upper'],
};

export function formationOf(...carriages: Carriage[]) {
  return carriages.map((carriage, index) => ({
    number: String(index + 1).padStart(2, '0'),
    carriage,
  }));
}

/** The layout of the first carriage's class. */
export function layoutOf(...carriages: Carriage[]): Layout {
  return layoutsOf(formationOf(...carriages)).get(carriages[0]!.seatClass)!;
}

export function standingLayout(...places: number[]): Layout {
  const carriages = places.map((count) => ({
    ...HARD_SEAT,
    standing: { seatClass: 'standing', places: count },
  }));
  return layoutsOf(formationOf(...carriages)).get('standing')!;
}

export const legs = (from: number, to: number): Legs => ({ from, to });

export const adults = (count: number) => Array.from({ length: count }, () => ({ senior: false }));

/** "01/02A" is seat 02A of carriage 01. */
export function nameOf({ layout }: Pool, index: number): string {
  const { carriage, seat } = layout.place(index);
  return `${carriage}/${seat}`;
}

/** A one-leg pool with only the named seats free. */
export function poolWithOnly(layout: Layout, free: string): Pool {
  const pool = Pool.empty(layout, 1);
  for (let seat = 0; seat < layout.size; seat++) {
    if (!free.split(' ').includes(nameOf(pool, seat))) pool.take(seat, legs(0, 1));
  }
  return pool;
}

/** Selects and takes seats: by default for one adult, end to end. */
export function sell(pool: Pool, request: Partial<SeatRequest> = {}) {
  const selection = selectSeats(pool, {
    legs: legs(0, pool.legCount),
    party: adults(1),
    access: pool.layout.allSeats,
    packing: 'tightest-gap',
    ...request,
  });
  if (selection.outcome !== 'seated')
    return { ...selection, seats: [], names: '', wishMet: undefined };
  for (const stretch of selection.seats.flat()) pool.take(stretch.seat, stretch.legs);
  return {
    ...selection,
    names: selection.seats
      .flat()
      .map(({ seat }) => nameOf(pool, seat))
      .join(' '),
  };
}

export function sellTo(pool: Pool, size: number, preferences?: Preferences) {
  return sell(pool, { party: adults(size), preferences });
}
