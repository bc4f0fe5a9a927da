import type { Pool } from '../pool/pool.js';
import { bitOf, lowestBit, SEATS_PER_WORD, wordOf, type SeatSet } from '../seat-set.js';
import type { Seating, SeatRequest, SeatStretch } from './request.js';

/**
 * Seats a party with the fewest changes in all: stop by stop, whoever needs a seat takes the one
 * that stays free longest. Every leg must have room for everyone.
 */
export function seatWithChanges(pool: Pool, { legs, party, access }: SeatRequest): Seating {
  const seating: Seating = party.map(() => []);
  const unused = access.slice();
  const toggle = (seat: number): void => {
    unused[wordOf(seat)] = (unused[wordOf(seat)] ?? 0) ^ bitOf(seat);
  };
  let latest = 0;
  for (let stop = legs.from; stop < legs.to; stop++) {
    for (const stretches of seating) {
      const current = stretches.at(-1);
      if (current && current.legs.to > stop) continue;
      if (current) toggle(current.seat);
      const next = longestStretch(pool, unused, stop, legs.to, current?.seat ?? latest);
      toggle(next.seat);
      stretches.push(next);
      latest = next.seat;
    }
  }
  return seating;
}

/** The seat that stays free longest from a stop; of several, the nearest to `near`. */
function longestStretch(
  pool: Pool,
  seats: SeatSet,
  from: number,
  lastStop: number,
  near: number,
): SeatStretch {
  let best = { seat: -1, to: from, distance: Infinity };
  for (let word = 0; word < seats.length; word++) {
    let free = seats[word] ?? 0;
    let to = from;
    while (to < lastStop && (free & ~pool.takenOn(to, word)) !== 0)
      free &= ~pool.takenOn(to++, word);
    if (to === from || to < best.to) continue;
    for (; free !== 0; free &= free - 1) {
      const seat = word * SEATS_PER_WORD + lowestBit(free);
      const distance = pool.layout.distance(near, seat);
      if (to > best.to || distance < best.distance) best = { seat, to, distance };
    }
  }
  if (best.to === from) throw new RangeError(`Leg ${from} has no room`);
  return { seat: best.seat, legs: { from, to: best.to } };
}
