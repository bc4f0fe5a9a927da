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
