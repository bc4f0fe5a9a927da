/** A set of seat indexes: seat `n` is bit `n % 32` of word `n / 32`. */
export type SeatSet = Int32Array;

export const SEATS_PER_WORD = 32;

export function wordsFor(size: number): number {
  return Math.ceil(size / SEATS_PER_WORD);
}

export function wordOf(seat: number): number {
  return seat >>> 5;
}

export function bitOf(seat: number): number {
  return 1 << (seat & 31);
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function seatSetOf(size: number, seats: Iterable<number>): SeatSet {
  const set = new Int32Array(wordsFor(size));
  for (const seat of seats) set[wordOf(seat)] = (set[wordOf(seat)] ?? 0) | bitOf(seat);
  return set;
}

export function contains(set: SeatSet, seat: number): boolean {
  return ((set[wordOf(seat)] ?? 0) & bitOf(seat)) !== 0;
}

export function intersection(left: SeatSet, right: SeatSet): SeatSet {
  return left.map((word, index) => word & (right[index] ?? 0));
}

export function union(left: SeatSet, right: SeatSet): SeatSet {
  return left.map((word, index) => word | (right[index] ?? 0));
}
