import type { Layout } from '../layout/layout.js';
import type { Pool } from '../pool/pool.js';
import { countBits, lowestBit, SEATS_PER_WORD } from '../seat-set.js';
import { PACKING_STRATEGIES } from './packing.js';
import type { SeatRequest } from './request.js';

/** Positions [start, end) in a list of vacancies. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

// Shared by all calls, because allocating a typed array takes longer than filling it.
const costsOfWord = new Int32Array(SEATS_PER_WORD);

/** The seats that a buyer can have for a whole trip, in train order, with the cost of selling each. */
export class Vacancies implements Span {
  readonly start = 0;
  readonly end: number;
  readonly layout: Layout;
  /** No seat is cheaper, so a search can stop at a choice that costs this much a seat. */
  readonly lowestCost: number;
  private readonly seats: number[];
  private readonly costs: number[];

  constructor(pool: Pool, { legs, access, packing }: SeatRequest) {
    const words: number[] = [];
    for (let word = 0; word < access.length; word++)
      words.push(pool.freeThroughout(word, legs, access));
    this.layout = pool.layout;
    this.end = words.reduce((count, free) => count + countBits(free), 0);
    const seats = new Array<number>(this.end);
    const costs = new Array<number>(this.end);
    let position = 0;
    let lowestCost = Math.max(pool.layout.size, pool.legCount);
    for (let word = 0; word < words.length; word++) {
      const free = words[word] ?? 0;
      if (free !== 0) PACKING_STRATEGIES[packing](pool, legs, word, free, costsOfWord);
      for (let rest = free; rest !== 0; rest &= rest - 1) {
        const bit = lowestBit(rest);
        seats[position] = word * SEATS_PER_WORD + bit;
        const cost = costsOfWord[bit] ?? 0;
        costs[position++] = cost;
        if (cost < lowestCost) lowestCost = cost;
      }
    }
    this.seats = seats;
    this.costs = costs;
    this.lowestCost = lowestCost;
  }

  seatAt(position: number): number {
    return this.seats[position] ?? -1;
  }

  costAt(position: number): number {
    return this.costs[position] ?? 0;
  }

  has(seat: number): boolean {
    return this.seats.includes(seat);
  }

  /** The cheapest `size` seats in an unbroken line that `groupOf` puts in one group. */
  cheapestLine(
    size: number,
    groupOf: readonly number[],
    { start, end }: Span = this,
  ): number[] | undefined {
    let best = -1;
    let bestCost = Infinity;
    let cost = 0;
    for (let last = start; last < end; last++) {
      cost += this.costAt(last);
      const first = last - size + 1;
      if (first < start) continue;
      if (cost < bestCost) {
        const firstSeat = this.seatAt(first);
        const lastSeat = this.seatAt(last);
        if (lastSeat - firstSeat === size - 1 && groupOf[firstSeat] === groupOf[lastSeat]) {
          best = first;
          bestCost = cost;
          if (cost === size * this.lowestCost) break;
        }
      }
      cost -= this.costAt(first);
    }
    return best < 0 ? undefined : this.seats.slice(best, best + size);
  }

  /** The cheapest `size` seats of a span, in train order. */
  cheapest(size: number, span: Span): number[] {
    return positionsOf(span)
      .sort((left, right) => this.costAt(left) - this.costAt(right))
      .slice(0, size)
      .sort((left, right) => left - right)
      .map((position) => this.seatAt(position));
  }

  /** The position of the acceptable seat that is nearest to the seat `anchor`. */
  nearest(anchor: number, accepts: (position: number) => boolean): number | undefined {
    let best: number | undefined;
    let bestDistance = Infinity;
    for (let position = 0; position < this.end; position++) {
      const distance = this.layout.distance(anchor, this.seatAt(position));
      if (distance < bestDistance && accepts(position)) {
        best = position;
        bestDistance = distance;
      }
    }
    return best;
  }
}

export function positionsOf({ start, end }: Span): number[] {
  const positions: number[] = [];
  for (let position = start; position < end; position++) positions.push(position);
  return positions;
}
