import type { Layout, Place } from '../layout/layout.js';
import type { Legs } from '../pool/pool.js';
import type { SeatStretch } from './request.js';

export interface TicketSeat extends Place {
  readonly legs: Legs;
}

/** One passenger's seats as their ticket shows them. Standing is one entry, in one carriage. */
export function ticketSeats(layout: Layout, stretches: readonly SeatStretch[]): TicketSeat[] {
  const [first, last] = [stretches[0], stretches.at(-1)];
  if (layout.kind === 'standing' && first && last) {
    return [{ ...layout.place(first.seat), legs: { from: first.legs.from, to: last.legs.to } }];
  }
  return stretches.map(({ seat, legs }) => ({ ...layout.place(seat), legs }));
}
