import type { Packing } from '#contracts';
import type { Legs, Pool } from '../pool/pool.js';
import { lowestBit, SEATS_PER_WORD } from '../seat-set.js';

/**
 * Writes into `costs`, by bit, what it costs to sell each seat of `free`, which is one word of a
 * seat set. The cheapest seat is sold first; ties go to the front of the train.
 */
type PackingStrategy = (
  pool: Pool,
  legs: Legs,
  word: number,
  free: number,
  costs: Int32Array,
) => void;

function subtract(costs: Int32Array, seats: number, amount: number): void {
  for (let rest = seats; rest !== 0; rest &= rest - 1) {
    const bit = lowestBit(rest);
    costs[bit] = (costs[bit] ?? 0) - amount;
  }
}

/** Costs a seat its turn in the logical order. */
const firstFit: PackingStrategy = ({ layout }, _legs, word, _free, costs) => {
  for (let bit = 0; bit < SEATS_PER_WORD; bit++)
    costs[bit] = layout.logicalOrder[word * SEATS_PER_WORD + bit] ?? 0;
};

/** Costs a seat the number of legs that it has free. */
const fewestLegs: PackingStrategy = (pool, _legs, word, free, costs) => {
  costs.fill(pool.legCount);
  for (let leg = 0; leg < pool.legCount; leg++) subtract(costs, free & pool.takenOn(leg, word), 1);
};

/** Costs a seat the length of the free stretch that the trip would lie in. */
const tightestGap: PackingStrategy = (pool, legs, word, free, costs) => {
  costs.fill(pool.legCount);
  for (let leg = legs.from - 1, open = free; leg >= 0 && open !== 0; leg--) {
    const ending = open & pool.takenOn(leg, word);
    subtract(costs, ending, leg + 1);
    open ^= ending;
  }
  for (let leg = legs.to, open = free; leg < pool.legCount && open !== 0; leg++) {
    const ending = open & pool.takenOn(leg, word);
    subtract(costs, ending, pool.legCount - leg);
    open ^= ending;
  }
};

export const PACKING_STRATEGIES: Readonly<Record<Packing, PackingStrategy>> = {
  'first-fit': firstFit,
  'fewest-legs': fewestLegs,
  'tightest-gap': tightestGap,
};
