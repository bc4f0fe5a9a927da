import { exactSeats } from './exact-seats.js';
import { rowsForParty, vacantRows, type VacantRow } from './rows.js';
import type { SeatSelector } from './selector.js';
import type { Span, Vacancies } from './vacancies.js';

/** Seats a party as close together as the vacancies allow, or around the seats that it wished for. */
export const seatSelector: SeatSelector = {
  understands: ['carriage', 'position', 'letters', 'seats'],
  select(vacancies, { length: size }, { seats, letters }) {
    if (seats) return withCompanions(vacancies, exactSeats(vacancies, seats, size), size);
    if (letters) return withCompanions(vacancies, seatsInPattern(vacancies, letters, size), size);
    return seatTogether(vacancies, size);
  },
};

export function seatTogether(vacancies: Vacancies, size: number): number[] {
  return (
    sideBySide(vacancies, size, vacancies) ??
    shareOut(vacancies, rowsForParty(vacancies, size), size)
  );
}

function sideBySide(vacancies: Vacancies, size: number, span: Span): number[] | undefined {
  const { widestRow, widestSide, sideOf, rowOf } = vacancies.layout;
  if (size > widestRow) return undefined;
  const onOneSide = size <= widestSide ? vacancies.cheapestLine(size, sideOf, span) : undefined;
  return onOneSide ?? vacancies.cheapestLine(size, rowOf, span);
}

/** Shares a party among rows as evenly as they allow, so that nobody is alone needlessly. */
function shareOut(vacancies: Vacancies, rows: VacantRow[], size: number): number[] {
  const seats: number[] = [];
  rows.sort((left, right) => left.room - right.room);
  for (const [index, row] of rows.entries()) {
    const share = Math.min(row.room, Math.ceil((size - seats.length) / (rows.length - index)));
    seats.push(...(sideBySide(vacancies, share, row) ?? vacancies.cheapest(share, row)));
  }
  return seats.sort((left, right) => left - right);
}

/** Adds the nearest seats for those whom a wish left out. */
function withCompanions(
  vacancies: Vacancies,
  seats: number[] | undefined,
  size: number,
): number[] | undefined {
  while (seats && seats.length < size) {
    const next = vacancies.nearest(
      seats[0] ?? 0,
      (position) => !seats.includes(vacancies.seatAt(position)),
    );
    if (next === undefined) return undefined;
    seats.push(vacancies.seatAt(next));
  }
  return seats;
}

interface PatternSeat {
  readonly letter: string;
  readonly rowOffset: number;
}

/** The part of a pattern for this party. Letters that the class lacks may be meant for another. */
function patternFor(
  { layout }: Vacancies,
  letters: readonly string[],
  size: number,
): PatternSeat[] | undefined {
  const wished = [...new Set(letters.map((entry) => entry.padEnd(2, '0')))];
  const own = wished
    .filter((entry) => layout.seatsMatching({ letter: entry.charAt(0) }).some((word) => word !== 0))
    .slice(0, size);
  if (own.length < Math.min(size, wished.length)) return undefined;
  const spansTwoRows = own.some((entry) => entry.endsWith('0'));
  return own.map((entry) => ({
    letter: entry.charAt(0),
    rowOffset: spansTwoRows ? Number(entry.charAt(1)) : 0,
  }));
}

function seatsInPattern(
  vacancies: Vacancies,
  letters: readonly string[],
  size: number,
): number[] | undefined {
  const pattern = patternFor(vacancies, letters, size);
  if (!pattern) return undefined;
  const rows = vacantRows(vacancies);
  let best: number[] | undefined;
  let bestCost = Infinity;
  for (const [index, front] of rows.entries()) {
    const positions = positionsInPattern(vacancies, pattern, front, rows[index + 1]);
    const cost = positions?.reduce((sum, position) => sum + vacancies.costAt(position), 0);
    if (cost === undefined || cost >= bestCost) continue;
    best = positions;
    bestCost = cost;
    if (cost === pattern.length * vacancies.lowestCost) break;
  }
  return best?.map((position) => vacancies.seatAt(position));
}

function positionsInPattern(
  vacancies: Vacancies,
  pattern: readonly PatternSeat[],
  front: VacantRow,
  next: VacantRow | undefined,
): number[] | undefined {
  const back = next?.row === front.row + 1 && next.carriage === front.carriage ? next : undefined;
  const positions: number[] = [];
  for (const { letter, rowOffset } of pattern) {
    const position = positionOfLetter(vacancies, rowOffset === 0 ? front : back, letter);
    if (position === undefined) return undefined;
    positions.push(position);
  }
  return positions;
}

function positionOfLetter(
  vacancies: Vacancies,
  row: Span | undefined,
  letter: string,
): number | undefined {
  if (!row) return undefined;
  for (let position = row.start; position < row.end; position++) {
    if (vacancies.layout.spot(vacancies.seatAt(position)).letter === letter) return position;
  }
  return undefined;
}
