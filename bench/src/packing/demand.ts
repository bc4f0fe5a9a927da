import type { Legs } from '#inventory';

export const LEG_COUNT = 17;
const DEMAND_OVER_ROOM = 1.3;
const CANCELLED_SHARE = 0.2;

/** A number in [0, 1). */
export type Random = () => number;

/** The Lehmer generator: plenty for a simulation, and the same on every machine. */
export function seededRandom(seed: number): Random {
  const modulus = 2 ** 31 - 1;
  let state = (seed * 1_000_003) % modulus;
  return () => (state = (state * 48_271) % modulus) / modulus;
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new RangeError('Nothing to pick from');
  return item;
}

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
