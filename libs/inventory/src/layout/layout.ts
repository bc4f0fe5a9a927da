import type { Accommodation, BerthLevel, SeatFilter } from '#contracts';
import { intersection, seatSetOf, type SeatSet } from '../seat-set.js';
import { BERTH_LEVELS_UPWARDS, type RowPlan, type Spot } from './floor-plan.js';

/** What a ticket shows. */
export interface Place {
  readonly carriage: string;
  /** Null for standing. */
  readonly seat: string | null;
  readonly berth?: BerthLevel;
}

interface PlacedSpot extends Spot {
  readonly carriage: string;
}

/** A row of seats, a bay of berths, or the standing room of a carriage. */
export interface Row {
  readonly carriage: string;
  /** Seat indexes; null is a missing seat. */
  readonly sides: readonly (readonly (number | null)[])[];
}

const FILTER_FIELDS = ['letter', 'carriage', 'position', 'berth'] as const;

/**
 * The places of one seat class on one train. Indexes run from the front, row by row and left to
 * right. They are stored with holds, so that order must never change.
 */
export class Layout {
  readonly size: number;
  readonly carriages: readonly string[];
  readonly rows: readonly Row[];
  readonly allSeats: SeatSet;
  /** For each seat, an index into `carriages`. */
  readonly carriageOf: readonly number[];
  /** For each seat, an index into `rows`. */
  readonly rowOf: readonly number[];
  /** For each seat, a number that it shares with the seats on its side of its row. */
  readonly sideOf: readonly number[];
  /** For each seat, its turn in an order that fills all carriages at the same rate. */
  readonly logicalOrder: readonly number[];
  /** For each berth, 0 if it is a lower one, 1 if middle and 2 if upper. */
  readonly heightOf: readonly number[];
  readonly widestRow: number;
  readonly widestSide: number;
  private readonly spots: PlacedSpot[] = [];
  private readonly seatsByTrait = new Map<string, SeatSet>();

  constructor(
    readonly seatClass: string,
    readonly kind: Accommodation,
    plans: ReadonlyMap<string, readonly RowPlan[]>,
  ) {
    this.carriages = [...plans.keys()];
    this.rows = [...plans].flatMap(([carriage, rows]) =>
      rows.map((row) => this.add(carriage, row)),
    );
    this.size = this.spots.length;
    this.allSeats = seatSetOf(this.size, this.spots.keys());
    const sides = this.rows.flatMap((row) => row.sides);
    const rows = this.rows.map((row) => row.sides.flat());
    this.sideOf = groupOfEachSeat(sides);
    this.rowOf = groupOfEachSeat(rows);
    this.carriageOf = this.spots.map(({ carriage }) => this.carriages.indexOf(carriage));
    this.heightOf = this.spots.map(({ berth = 'lower' }) => BERTH_LEVELS_UPWARDS.indexOf(berth));
    this.widestSide = Math.max(...sides.map((side) => side.length));
    this.widestRow = Math.max(...rows.map((row) => row.length));
    this.logicalOrder = evenOrder(this.carriageOf);
  }

  spot(index: number): PlacedSpot {
    const spot = this.spots[index];
    if (!spot) throw new RangeError(`Class "${this.seatClass}" has no seat ${index}`);
    return spot;
  }

  place(index: number): Place {
    const { carriage, seat, berth } = this.spot(index);
    return berth ? { carriage, seat, berth } : { carriage, seat };
  }

  indexOf(carriage: string, seat: string): number | undefined {
    const index = this.spots.findIndex((spot) => spot.carriage === carriage && spot.seat === seat);
    return index < 0 ? undefined : index;
  }

  seatsIn(carriage: string): number[] {
    return this.seatsWhere((spot) => spot.carriage === carriage);
  }

  /** Orders seats by nearness: the same side, the same row, the same carriage, then the rest. */
  distance(from: number, to: number): number {
    const apart = Math.abs(from - to);
    if (this.sideOf[from] === this.sideOf[to]) return apart;
    if (this.rowOf[from] === this.rowOf[to]) return apart + this.size;
    return apart + this.size * (this.carriageOf[from] === this.carriageOf[to] ? 2 : 3);
  }

  /** The seats that pass every part of the filter. The set is shared: don't change it. */
  seatsMatching(filter: SeatFilter): SeatSet {
    let matching = this.allSeats;
    for (const field of FILTER_FIELDS) {
      const value = filter[field];
      if (value === undefined) continue;
      const seats = this.seatsWith(field, value);
      matching = matching === this.allSeats ? seats : intersection(matching, seats);
    }
    return matching;
  }

  private seatsWith(field: keyof SeatFilter, value: string): SeatSet {
    const trait = `${field} ${value}`;
    const known = this.seatsByTrait.get(trait);
    if (known) return known;
    const seats = this.seatsWhere((spot) =>
      field === 'position'
        ? value === 'window'
          ? spot.window
          : spot.aisle
        : spot[field] === value,
    );
    const set = seatSetOf(this.size, seats);
    // Buyers choose the value, so keeping the misses would let the map grow without limit.
    if (seats.length > 0) this.seatsByTrait.set(trait, set);
    return set;
  }

  private seatsWhere(test: (spot: PlacedSpot) => boolean | undefined): number[] {
    return this.spots.map((_, index) => index).filter((index) => test(this.spot(index)));
  }

  private add(carriage: string, plan: RowPlan): Row {
    const indexOfNew = ({ seat, letter, berth, window, aisle }: Spot): number =>
      this.spots.push({ carriage, seat, letter, berth, window, aisle }) - 1;
    return { carriage, sides: plan.map((side) => side.map((spot) => spot && indexOfNew(spot))) };
  }
}

function groupOfEachSeat(groups: readonly (readonly (number | null)[])[]): number[] {
  const groupOf: number[] = [];
  groups.forEach((seats, group) => {
    for (const seat of seats) if (seat !== null) groupOf[seat] = group;
  });
  return groupOf;
}

function evenOrder(carriageOf: readonly number[]): number[] {
  let [start, end] = [0, 0];
  const turns = carriageOf
    .map((carriage, seat) => {
      if (seat === end) [start, end] = [seat, carriageOf.lastIndexOf(carriage) + 1];
      return { seat, depth: (seat - start) / (end - start) };
    })
    .sort((left, right) => left.depth - right.depth);
  const order = turns.map(() => 0);
  turns.forEach(({ seat }, turn) => (order[seat] = turn));
  return order;
}
