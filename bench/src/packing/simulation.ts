import { Pool, type Layout, type Seating } from '#inventory';
import { seededRandom, type Random } from '../random.js';
import { addToLegs, demandFor, LEG_COUNT, type Purchase, type Step } from './demand.js';
import type { Seller } from './sellers.js';

const SEEDS = [1, 2, 3, 4, 5];

/** Shares from 0 to 1. */
export interface Outcome {
  /** Seat-legs sold, of those that one counter for each leg would sell. */
  readonly sold: number;
  /** Requests refused although every leg had room, of all requests. */
  readonly refusedWithRoom: number;
  /** Parties seated in one row, of the parties served; null if there were none. */
  readonly inOneRow: number | null;
}

class Tally {
  seatLegs = 0;
  seatLegsByCounters = 0;
  requests = 0;
  refusedWithRoom = 0;
  parties = 0;
  partiesInOneRow = 0;
}

/** Plays the same seeded demand to a seller and to per-leg counters. */
export function simulate(layout: Layout, partySizes: readonly number[], seller: Seller): Outcome {
  const tally = new Tally();
  for (const seed of SEEDS) {
    const random = seededRandom(seed);
    const steps = demandFor(layout.size, partySizes, random);
    tally.seatLegsByCounters += sellByCounters(layout.size, steps);
    sellBySeats(Pool.empty(layout, LEG_COUNT), steps, seller, random, tally);
  }
  return {
    sold: tally.seatLegs / tally.seatLegsByCounters,
    refusedWithRoom: tally.refusedWithRoom / tally.requests,
    inOneRow: tally.parties === 0 ? null : tally.partiesInOneRow / tally.parties,
  };
}

function seatLegsOf(purchases: Iterable<Purchase>): number {
  return [...purchases].reduce((sum, { legs, size }) => sum + size * (legs.to - legs.from), 0);
}

function sellByCounters(seats: number, steps: readonly Step[]): number {
  const room = new Array<number>(LEG_COUNT).fill(seats);
  const sold = new Set<Purchase>();
  for (const { action, purchase } of steps) {
    const { legs, size } = purchase;
    if (action === 'cancel') {
      if (sold.delete(purchase)) addToLegs(room, legs, size);
    } else if (Math.min(...room.slice(legs.from, legs.to)) >= size) {
      sold.add(purchase);
      addToLegs(room, legs, -size);
    }
  }
  return seatLegsOf(sold);
}

function sellBySeats(
  pool: Pool,
  steps: readonly Step[],
  seller: Seller,
  random: Random,
  tally: Tally,
): void {
  const sold = new Map<Purchase, Seating>();
  for (const { action, purchase } of steps) {
    if (action === 'cancel') {
      for (const { seat, legs } of sold.get(purchase)?.flat() ?? []) pool.release(seat, legs);
      sold.delete(purchase);
      continue;
    }
    tally.requests++;
    const seating = seller(pool, purchase, random);
    if (!seating) {
      if (pool.countWithSeatChanges(purchase.legs) >= purchase.size) tally.refusedWithRoom++;
      continue;
    }
    for (const { seat, legs } of seating.flat()) pool.take(seat, legs);
    sold.set(purchase, seating);
    if (purchase.size === 1) continue;
    tally.parties++;
    if (new Set(seating.flat().map(({ seat }) => pool.layout.rowOf[seat])).size === 1)
      tally.partiesInOneRow++;
  }
  tally.seatLegs += seatLegsOf(sold.keys());
}
