import { BERTH_LEVELS_UPWARDS } from '../layout/floor-plan.js';
import { exactSeats } from './exact-seats.js';
import type { PartyMember } from './request.js';
import { rowsForParty, vacantRows } from './rows.js';
import type { SeatSelector } from './selector.js';
import { positionsOf, type Span, type Vacancies } from './vacancies.js';

interface Sleeper extends PartyMember {
  /** Their place in the party. */
  readonly member: number;
  readonly wishedHeight: number | undefined;
}

// What counts against a berth. Each weight exceeds all that a whole bay can add up below it.
const WRONG_LEVEL = 1e11;
const SENIOR_OFF_THE_FLOOR = 1e9;
const EACH_LEVEL_A_SENIOR_CLIMBS = 1e7;
const EACH_UNIT_OF_PACKING_COST = 10;
const LOWER_BERTH_NOT_SPARED = 1;

/** Puts a party in one bay if it can, with the wished levels, and seniors as low as possible. */
export const berthSelector: SeatSelector = {
  understands: ['carriage', 'berths', 'seats'],
  select(vacancies, party, { seats, berths }) {
    const named = seats ? exactSeats(vacancies, seats, party.length) : [];
    if (!named) return undefined;
    const sleepers = party
      .map(({ senior }, member) => {
        const level = berths?.[member];
        return { member, senior, wishedHeight: level && BERTH_LEVELS_UPWARDS.indexOf(level) };
      })
      .slice(named.length)
      .sort((left, right) => turnOf(left) - turnOf(right));
    return handOut(vacancies, sleepers, baysFor(vacancies, sleepers, named[0]), named);
  },
};

/** Those who wished for a level choose first, then seniors. */
function turnOf({ wishedHeight, senior }: Sleeper): number {
  if (wishedHeight !== undefined) return 0;
  return senior ? 1 : 2;
}

function misfit(vacancies: Vacancies, position: number, { wishedHeight, senior }: Sleeper): number {
  const height = vacancies.layout.heightOf[vacancies.seatAt(position)] ?? 0;
  if (wishedHeight !== undefined && height !== wishedHeight) return WRONG_LEVEL;
  const cost = vacancies.costAt(position) * EACH_UNIT_OF_PACKING_COST;
  if (height === 0) return senior ? cost : cost + LOWER_BERTH_NOT_SPARED;
  return senior ? cost + SENIOR_OFF_THE_FLOOR + height * EACH_LEVEL_A_SENIOR_CLIMBS : cost;
}

function baysFor(
  vacancies: Vacancies,
  sleepers: readonly Sleeper[],
  namedBerth: number | undefined,
): Span[] {
  const bays = vacantRows(vacancies);
  if (namedBerth !== undefined)
    return bays.filter(({ row }) => row === vacancies.layout.rowOf[namedBerth]);
  let best: Span | undefined;
  let least = Infinity;
  for (const bay of bays) {
    const total = bay.room < sleepers.length ? Infinity : misfitOfBay(vacancies, bay, sleepers);
    if (total < least) {
      best = bay;
      least = total;
    }
  }
  return best ? [best] : rowsForParty(vacancies, sleepers.length);
}

function misfitOfBay(
  vacancies: Vacancies,
  { start, end }: Span,
  sleepers: readonly Sleeper[],
): number {
  let total = 0;
  let givenBits = 0;
  for (const sleeper of sleepers) {
    let bestBit = 0;
    let least = WRONG_LEVEL;
    for (let position = start, bit = 1; position < end; position++, bit <<= 1) {
      const own = givenBits & bit ? Infinity : misfit(vacancies, position, sleeper);
      if (own < least) {
        bestBit = bit;
        least = own;
      }
    }
    givenBits |= bestBit;
    total += least;
  }
  return total;
}

/** Anyone whom the party's bays can't serve gets the nearest berth that will do. */
function handOut(
  vacancies: Vacancies,
  sleepers: readonly Sleeper[],
  bays: readonly Span[],
  named: readonly number[],
): number[] | undefined {
  const seats = [...named];
  const inBays = bays.flatMap(positionsOf);
  for (const sleeper of sleepers) {
    const suits = (position: number): boolean =>
      !seats.includes(vacancies.seatAt(position)) &&
      misfit(vacancies, position, sleeper) < WRONG_LEVEL;
    const [best] = inBays
      .filter(suits)
      .sort((left, right) => misfit(vacancies, left, sleeper) - misfit(vacancies, right, sleeper));
    const position = best ?? vacancies.nearest(vacancies.seatAt(inBays[0] ?? 0), suits);
    if (position === undefined) return undefined;
    seats[sleeper.member] = vacancies.seatAt(position);
  }
  return seats;
}
