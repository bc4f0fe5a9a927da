import type { BerthLevel } from '#contracts';
import { BERTH_LEVELS_UPWARDS } from '../layout/floor-plan.js';
import { exactSeats } from './exact-seats.js';
import type { PartyMember } from './request.js';
import { rowsForParty, vacantRows } from './rows.js';
import type { SeatSelector } from './selector.js';
import { positionsOf, type Span, type Vacancies } from './vacancies.js';

interface Sleeper extends PartyMember {
  /** Their place in the party. */
  readonly member: number;
  readonly level: BerthLevel | undefined;
}

interface Berth {
  readonly seat: number;
  readonly level: BerthLevel | undefined;
  readonly cost: number;
}

/** Puts a party in one bay if it can, with the wished levels, and seniors as low as possible. */
export const berthSelector: SeatSelector = {
  understands: ['carriage', 'berths', 'seats'],
  select(vacancies, party, { seats, berths }) {
    const named = seats ? exactSeats(vacancies, seats, party.length) : [];
    if (!named) return undefined;
    const sleepers = party
      .map(({ senior }, member) => ({ member, senior, level: berths?.[member] }))
      .slice(named.length)
      .sort((left, right) => turnOf(left) - turnOf(right));
    const bays = baysFor(vacancies, sleepers, named[0]);
    return handOut(
      vacancies,
      sleepers,
      bays.flatMap((bay) => berthsOf(vacancies, bay)),
      named,
    );
  },
};

/** Those who wished for a level choose first, then seniors. */
function turnOf({ level, senior }: Sleeper): number {
  if (level) return 0;
  return senior ? 1 : 2;
}

function berthsOf(vacancies: Vacancies, bay: Span): Berth[] {
  return positionsOf(bay).map((position) => {
    const seat = vacancies.seatAt(position);
    return { seat, level: vacancies.layout.spot(seat).berth, cost: vacancies.costAt(position) };
  });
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
  let bestFit = [Infinity];
  for (const bay of bays) {
    if (bay.room < sleepers.length) continue;
    const fit = misfit(berthsOf(vacancies, bay), sleepers);
    if (comesBefore(fit, bestFit)) [best, bestFit] = [bay, fit];
  }
  return best ? [best] : rowsForParty(vacancies, sleepers.length);
}

function comesBefore(left: readonly number[], right: readonly number[]): boolean {
  const deciding = left.findIndex((value, index) => value !== right[index]);
  return (left[deciding] ?? 0) < (right[deciding] ?? 0);
}

/** What is wrong with a bay, worst first: unmet levels, seniors off the floor, packing cost. */
function misfit(berths: Berth[], sleepers: readonly Sleeper[]): number[] {
  let [unmet, seniorsAloft, climb, cost, lowerBerths] = [0, 0, 0, 0, 0];
  for (const sleeper of sleepers) {
    const berth = takeBest(berths, sleeper);
    if (!berth) unmet++;
    else {
      const height = sleeper.senior ? heightOf(berth) : 0;
      seniorsAloft += Math.sign(height);
      climb += height;
      cost += berth.cost;
      if (berth.level === 'lower') lowerBerths++;
    }
  }
  return [unmet, seniorsAloft, climb, cost, lowerBerths];
}

function heightOf({ level = 'lower' }: Berth): number {
  return BERTH_LEVELS_UPWARDS.indexOf(level);
}

/** Seniors go as low as they can. Others go high when it costs nothing, sparing lower berths. */
function isBetter(berth: Berth, rival: Berth, { senior }: Sleeper): boolean {
  const higher = heightOf(berth) - heightOf(rival);
  const dearer = berth.cost - rival.cost;
  return (senior ? higher || dearer : dearer || -higher) < 0;
}

function takeBest(berths: Berth[], sleeper: Sleeper): Berth | undefined {
  let best: Berth | undefined;
  for (const berth of berths) {
    if (sleeper.level && berth.level !== sleeper.level) continue;
    if (!best || isBetter(berth, best, sleeper)) best = berth;
  }
  if (best) berths.splice(berths.indexOf(best), 1);
  return best;
}

/** Anyone whom the party's bays can't serve gets the nearest berth that will do. */
function handOut(
  vacancies: Vacancies,
  sleepers: readonly Sleeper[],
  berths: readonly Berth[],
  named: readonly number[],
): number[] | undefined {
  const seats = [...named];
  const isSpare = (seat: number): boolean => !seats.includes(seat);
  for (const sleeper of sleepers) {
    const suits = (seat: number): boolean =>
      isSpare(seat) && (!sleeper.level || vacancies.layout.spot(seat).berth === sleeper.level);
    const seat =
      takeBest(
        berths.filter((berth) => isSpare(berth.seat)),
        sleeper,
      )?.seat ?? vacancies.nearest(berths[0]?.seat ?? 0, suits);
    if (seat === undefined) return undefined;
    seats[sleeper.member] = seat;
  }
  return seats;
}
