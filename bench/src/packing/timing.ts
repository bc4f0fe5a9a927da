import { Pool, selectSeats, type Layout } from '#inventory';
import { percentilesOf } from '../percentiles.js';
import { seededRandom, type Random } from '../random.js';
import { LEG_COUNT, randomPurchase, type Purchase } from './demand.js';
import { railhead, requestFor } from './sellers.js';

const PARTY_SIZES = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const SAMPLES = 10_000;

export interface Timing {
  /** The share of seat-legs sold, from 0 to 1. */
  readonly fill: number;
  readonly selectMicroseconds: number;
  readonly countMicroseconds: number;
}

/** Median times for parties of 1 to 9. Only parties that fit are timed: a refusal is far quicker. */
export function timeSelection(layout: Layout, fill: number): Timing {
  const random = seededRandom(1);
  const pool = filledPool(layout, fill, random);
  const requests = Array.from({ length: SAMPLES }, () =>
    requestFor(pool, purchaseThatFits(pool, random), 'tightest-gap'),
  );
  return {
    fill,
    selectMicroseconds: medianMicroseconds(requests, (request) => selectSeats(pool, request)),
    countMicroseconds: medianMicroseconds(requests, ({ legs }) => pool.count(legs)),
  };
}

function purchaseThatFits(pool: Pool, random: Random, partySizes = PARTY_SIZES): Purchase {
  for (;;) {
    const purchase = randomPurchase(partySizes, random);
    if (pool.count(purchase.legs) >= purchase.size) return purchase;
  }
}

function filledPool(layout: Layout, fill: number, random: Random): Pool {
  const pool = Pool.empty(layout, LEG_COUNT);
  const sell = railhead('tightest-gap');
  for (let unsold = fill * layout.size * LEG_COUNT; unsold > 0;) {
    for (const { seat, legs } of sell(
      pool,
      purchaseThatFits(pool, random, [1, 2, 3]),
      random,
    )?.flat() ?? []) {
      pool.take(seat, legs);
      unsold -= legs.to - legs.from;
    }
  }
  return pool;
}

function medianMicroseconds<Input>(
  inputs: readonly Input[],
  work: (input: Input) => unknown,
): number {
  // An untimed pass lets the compiler settle.
  inputs.forEach(work);
  const times = inputs.map((input) => {
    const start = performance.now();
    work(input);
    return (performance.now() - start) * 1000;
  });
  return percentilesOf(times).p50;
}
