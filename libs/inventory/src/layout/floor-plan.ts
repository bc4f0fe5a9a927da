import { seatLabel, type BerthLevel, type Carriage } from '#contracts';

/** One seat, berth or standing place as a carriage's description implies it. */
export interface Spot {
  readonly seat: string | null;
  readonly letter?: string;
  readonly berth?: BerthLevel;
  readonly window?: boolean;
  readonly aisle?: boolean;
}

/** The sides of a row, or the stacks of a bay. Null is a missing seat. */
export type RowPlan = (Spot | null)[][];

interface FloorPlan {
  readonly rows: RowPlan[];
  /** The highest number on a label. A second class in the same carriage continues from it. */
  readonly lastNumber: number;
}

type CarriageOf<Kind> = Extract<Carriage, { kind: Kind }>;

export const BERTH_LEVELS_UPWARDS: readonly BerthLevel[] = ['lower', 'middle', 'upper'];

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}

function withPositions(sides: RowPlan): RowPlan {
  return sides.map((spots, side) =>
    spots.map((spot, column) => {
      const [isFirstSide, isLastSide] = [side === 0, side === sides.length - 1];
      const [isLeft, isRight] = [column === 0, column === spots.length - 1];
      const window = (isLeft && isFirstSide) || (isRight && isLastSide);
      const aisle = (isLeft && !isFirstSide) || (isRight && !isLastSide);
      return spot && { seat: spot.seat, letter: spot.letter, window, aisle };
    }),
  );
}

function letteredSeats(carriage: CarriageOf<'seats'>, after: number): FloorPlan {
  const sides = carriage.pattern.split('|').map((side) => side.split(''));
  const spotAt = (row: number, letter: string): Spot | null =>
    carriage.missing?.includes(seatLabel(row, letter))
      ? null
      : { seat: seatLabel(after + row, letter), letter };
  const rows = times(carriage.rows, (row) =>
    withPositions(sides.map((letters) => letters.map((letter) => spotAt(row + 1, letter)))),
  );
  return { rows, lastNumber: after + carriage.rows };
}

function numberedSeats(carriage: CarriageOf<'numbered-seats'>, after: number): FloorPlan {
  const widths = carriage.pattern.split('+').map(Number);
  const lastNumber = after + carriage.seats;
  let number = after;
  const nextSpot = (): Spot | null => (number < lastNumber ? { seat: seatLabel(++number) } : null);
  const rows: RowPlan[] = [];
  while (number < lastNumber)
    rows.push(withPositions(widths.map((width) => times(width, nextSpot))));
  return { rows, lastNumber };
}

function berths({ bays, levels, stacks = 2 }: CarriageOf<'berths'>, after: number): FloorPlan {
  const stackAt = (number: number): Spot[] =>
    BERTH_LEVELS_UPWARDS.filter((berth) => levels.includes(berth)).map((berth) => ({
      seat: seatLabel(number, berth.charAt(0).toUpperCase()),
      berth,
    }));
  const rows = times(bays, (bay) =>
    times(stacks, (stack) => stackAt(after + bay * stacks + stack + 1)),
  );
  return { rows, lastNumber: after + bays * stacks };
}

/** The seats or berths of a carriage, numbered from `after + 1`. */
export function floorPlanOf(carriage: Carriage, after: number): FloorPlan {
  switch (carriage.kind) {
    case 'seats':
      return letteredSeats(carriage, after);
    case 'numbered-seats':
      return numberedSeats(carriage, after);
    case 'berths':
      return berths(carriage, after);
  }
}

export function standingRoom(places: number): RowPlan {
  return [times(places, () => ({ seat: null }))];
}
