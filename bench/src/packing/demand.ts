import type { Legs } from '#inventory';
import { pick, type Random } from '../random.js';

export const LEG_COUNT = 17;
const DEMAND_OVER_ROOM = 1.3;
const CANCELLED_SHARE = 0.2;

export interface Purchase {
  readonly legs: Legs;
  readonly size: number;
}

/** A purchase, then its cancellation if it has one, name the same object. */
export interface Step {
  readonly action: 'buy' | 'cancel';
  readonly purchase: Purchase;
}

const ALL_TRIPS: readonly Legs[] = Array.from({ length: LEG_COUNT }).flatMap((_, from) =>
  Array.from({ length: LEG_COUNT - from }, (_, extra) => ({ from, to: from + extra + 1 })),
);

export function randomPurchase(partySizes: readonly number[], random: Random): Purchase {
  return { legs: pick(ALL_TRIPS, random), size: pick(partySizes, random) };
}

/** Uniformly random trips that oversubscribe the busiest leg even after some cancel, later on. */
export function demandFor(seats: number, partySizes: readonly number[], random: Random): Step[] {
  const wanted = new Array<number>(LEG_COUNT).fill(0);
  const steps: (Step & { at: number })[] = [];
  while (Math.max(...wanted) * (1 - CANCELLED_SHARE) < seats * DEMAND_OVER_ROOM) {
    const purchase = randomPurchase(partySizes, random);
    addToLegs(wanted, purchase.legs, purchase.size);
    const at = random();
    steps.push({ action: 'buy', purchase, at });
    if (random() < CANCELLED_SHARE)
      steps.push({ action: 'cancel', purchase, at: at + (1 - at) * random() });
  }
  return steps.sort((left, right) => left.at - right.at);
}

export function addToLegs(counters: number[], { from, to }: Legs, amount: number): void {
  for (let leg = from; leg < to; leg++) counters[leg] = (counters[leg] ?? 0) + amount;
}
