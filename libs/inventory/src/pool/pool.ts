import type { SeatFilter } from '#contracts';
import type { Layout } from '../layout/layout.js';
import { bitOf, countBits, intersection, wordOf, wordsFor, type SeatSet } from '../seat-set.js';

/** A trip from one stop index to a later one, which takes legs [from, to). */
export interface Legs {
  readonly from: number;
  readonly to: number;
}

/** The seats that a buyer may take. */
export type Access = SeatSet;

const BYTES_PER_WORD = Int32Array.BYTES_PER_ELEMENT;
const LITTLE_ENDIAN = true;

/** The seats of one run and class, as one set of taken seats for each leg. */
export class Pool {
  private readonly wordsPerLeg: number;

  private constructor(
    readonly layout: Layout,
    readonly legCount: number,
    private readonly taken: Int32Array,
  ) {
    this.wordsPerLeg = wordsFor(layout.size);
  }

  static empty(layout: Layout, legCount: number): Pool {
    if (!Number.isInteger(legCount) || legCount < 1)
      throw new RangeError(`A run can't have ${legCount} legs`);
    return new Pool(layout, legCount, new Int32Array(wordsFor(layout.size) * legCount));
  }

  static fromBytes(layout: Layout, legCount: number, bytes: Uint8Array): Pool {
    const pool = Pool.empty(layout, legCount);
    const { taken } = pool;
    if (bytes.length !== taken.byteLength) {
      throw new RangeError(
        `${layout.size} seats on ${legCount} legs take ${taken.byteLength} bytes, not ${bytes.length}`,
      );
    }
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let word = 0; word < taken.length; word++)
      taken[word] = view.getInt32(word * BYTES_PER_WORD, LITTLE_ENDIAN);
    return pool;
  }

  /**
   * The stored form: a bitmap for each leg in turn, each padded with zeros to a multiple of four
   * bytes. Seat `n` is taken if bit `n % 8` (0 is the least significant) of byte `n / 8` is set.
   */
  toBytes(): Uint8Array {
    const { taken } = this;
    const view = new DataView(new ArrayBuffer(taken.byteLength));
    for (let word = 0; word < taken.length; word++)
      view.setInt32(word * BYTES_PER_WORD, taken[word] ?? 0, LITTLE_ENDIAN);
    return new Uint8Array(view.buffer);
  }

  clone(): Pool {
    return new Pool(this.layout, this.legCount, this.taken.slice());
  }

  isFree(seat: number, legs: Legs): boolean {
    return this.legsTaken(seat, legs) === 0;
  }

  take(seat: number, legs: Legs): void {
    if (!this.isFree(seat, legs))
      throw new Error(`Seat ${seat} is already taken on legs ${describe(legs)}`);
    this.flip(seat, legs);
  }

  release(seat: number, legs: Legs): void {
    if (this.legsTaken(seat, legs) !== legs.to - legs.from)
      throw new Error(`Seat ${seat} is not taken on all of legs ${describe(legs)}`);
    this.flip(seat, legs);
  }

  freePerLeg(): number[] {
    return Array.from({ length: this.legCount }, (_, leg) =>
      this.freeOnLeg(leg, this.layout.allSeats),
    );
  }

  /** How many passengers can make the trip without a change of seat. */
  count(legs: Legs, access: Access = this.layout.allSeats, filter?: SeatFilter): number {
    const seats = filter ? intersection(access, this.layout.seatsMatching(filter)) : access;
    // Standing passengers have no seat to change.
    if (this.layout.kind === 'standing') return this.countWithSeatChanges(legs, seats);
    this.checkLegs(legs);
    let count = 0;
    for (let word = 0; word < this.wordsPerLeg; word++)
      count += countBits(this.freeThroughout(word, legs, seats));
    return count;
  }

  /** How many can make the trip if they will change seats: the room on its fullest leg. */
  countWithSeatChanges(legs: Legs, access: Access = this.layout.allSeats): number {
    this.checkLegs(legs);
    let count = this.layout.size;
    for (let leg = legs.from; leg < legs.to && count > 0; leg++)
      count = Math.min(count, this.freeOnLeg(leg, access));
    return count;
  }

  /** One word of the set of seats taken on a leg. */
  takenOn(leg: number, word: number): number {
    return this.taken[leg * this.wordsPerLeg + word] ?? 0;
  }

  /** One word of the set of `seats` that are free on all of the legs. */
  freeThroughout(word: number, { from, to }: Legs, seats: SeatSet): number {
    let free = seats[word] ?? 0;
    for (let leg = from; leg < to && free !== 0; leg++) free &= ~this.takenOn(leg, word);
    return free;
  }

  private freeOnLeg(leg: number, seats: SeatSet): number {
    let count = 0;
    for (let word = 0; word < this.wordsPerLeg; word++)
      count += countBits((seats[word] ?? 0) & ~this.takenOn(leg, word));
    return count;
  }

  private legsTaken(seat: number, legs: Legs): number {
    this.layout.spot(seat);
    this.checkLegs(legs);
    let count = 0;
    for (let leg = legs.from; leg < legs.to; leg++)
      if (this.takenOn(leg, wordOf(seat)) & bitOf(seat)) count++;
    return count;
  }

  private flip(seat: number, { from, to }: Legs): void {
    const word = wordOf(seat);
    for (let leg = from; leg < to; leg++)
      this.taken[leg * this.wordsPerLeg + word] = this.takenOn(leg, word) ^ bitOf(seat);
  }

  private checkLegs(legs: Legs): void {
    const { from, to } = legs;
    if (
      Number.isInteger(from) &&
      Number.isInteger(to) &&
      from >= 0 &&
      from < to &&
      to <= this.legCount
    )
      return;
    throw new RangeError(`Legs ${describe(legs)} are no trip on a run of ${this.legCount} legs`);
  }
}

function describe({ from, to }: Legs): string {
  return `[${from}, ${to})`;
}
