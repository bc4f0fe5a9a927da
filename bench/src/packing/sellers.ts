import type { Packing, Preferences } from '#contracts';
import { selectSeats, type Pool, type Seating, type SeatRequest } from '#inventory';
import { pick, type Random } from '../random.js';
import type { Purchase } from './demand.js';

/** Chooses seats for a purchase, or refuses it. */
export type Seller = (pool: Pool, purchase: Purchase, random: Random) => Seating | undefined;

export function requestFor(pool: Pool, { legs, size }: Purchase, packing: Packing): SeatRequest {
  const party = Array.from({ length: size }, () => ({ senior: false }));
  return { legs, party, access: pool.layout.allSeats, packing };
}

export function railhead(packing: Packing, preferences?: Preferences): Seller {
  return (pool, purchase) => {
    const selection = selectSeats(pool, { ...requestFor(pool, purchase, packing), preferences });
    return selection.outcome === 'seated' ? selection.seats : undefined;
  };
}

/** The baseline: any free seat for each passenger, with no care for parties. */
export const randomSeat: Seller = (pool, { legs, size }, random) => {
  const free = [...Array(pool.layout.size).keys()].filter((seat) => pool.isFree(seat, legs));
  if (free.length < size) return undefined;
  const chosen = new Set<number>();
  while (chosen.size < size) chosen.add(pick(free, random));
  return [...chosen].map((seat) => [{ seat, legs }]);
};
