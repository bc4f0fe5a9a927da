import { seatTogether } from './seat-selector.js';
import type { SeatSelector } from './selector.js';

/** Keeps a party in one carriage. A carriage's standing room is laid out as one long row. */
export const standingSelector: SeatSelector = {
  understands: ['carriage'],
  select: (vacancies, party) => seatTogether(vacancies, party.length),
};
