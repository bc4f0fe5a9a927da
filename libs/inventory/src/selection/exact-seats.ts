import type { Wish } from './selector.js';
import type { Vacancies } from './vacancies.js';

/**
 * The named seats that are in this class, at most `size` of them, or undefined unless there is
 * one and all are free. The others are left to the other classes of the order.
 */
export function exactSeats(
  vacancies: Vacancies,
  named: NonNullable<Wish['seats']>,
  size: number,
): number[] | undefined {
  const own = named.flatMap(({ carriage, seat }) => vacancies.layout.indexOf(carriage, seat) ?? []);
  const seats = [...new Set(own)].slice(0, size);
  return seats.length > 0 && seats.every((seat) => vacancies.has(seat)) ? seats : undefined;
}
