import type { Span, Vacancies } from './vacancies.js';

/** The vacancies of one row or bay. */
export interface VacantRow extends Span {
  readonly row: number;
  readonly carriage: number;
  readonly room: number;
  readonly meanCost: number;
}

export function vacantRows(vacancies: Vacancies): VacantRow[] {
  const { rowOf, carriageOf } = vacancies.layout;
  const rows: VacantRow[] = [];
  for (let start = 0, end = 0; start < vacancies.end; start = end) {
    const seat = vacancies.seatAt(start);
    const row = rowOf[seat] ?? 0;
    let cost = 0;
    while (end < vacancies.end && rowOf[vacancies.seatAt(end)] === row)
      cost += vacancies.costAt(end++);
    const room = end - start;
    rows.push({ start, end, row, carriage: carriageOf[seat] ?? 0, room, meanCost: cost / room });
  }
  return rows;
}

/**
 * The rows to put a party in: within one carriage if any has room, then as few as possible, then
 * next to each other, then the cheapest. There must be a vacancy for everyone.
 */
export function rowsForParty(vacancies: Vacancies, size: number): VacantRow[] {
  const rows = vacantRows(vacancies);
  const ideal = neighbouringRows(rows, Math.ceil(size / vacancies.layout.widestRow), size);
  if (ideal) return ideal;
  const scattered = fewestRowsInOneCarriage(rows, size);
  if (!scattered) return fewestRows(rows, size) ?? [];
  return neighbouringRows(rows, scattered.length, size) ?? scattered;
}

function neighbouringRows(
  rows: readonly VacantRow[],
  count: number,
  size: number,
): VacantRow[] | undefined {
  let best = -1;
  let bestCost = Infinity;
  for (let index = 0; index + count <= rows.length; index++) {
    const first = rows[index];
    const last = rows[index + count - 1];
    if (!first || !last || last.end - first.start < size) continue;
    if (first.carriage !== last.carriage || last.row - first.row >= count) continue;
    let cost = 0;
    for (let offset = 0; offset < count; offset++) cost += rows[index + offset]?.meanCost ?? 0;
    if (cost < bestCost) {
      best = index;
      bestCost = cost;
    }
  }
  return best < 0 ? undefined : rows.slice(best, best + count);
}

function fewestRowsInOneCarriage(
  rows: readonly VacantRow[],
  size: number,
): VacantRow[] | undefined {
  let best: VacantRow[] | undefined;
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (end < rows.length && rows[end]?.carriage === rows[start]?.carriage) end++;
    const chosen = fewestRows(rows.slice(start, end), size);
    if (chosen && (!best || (chosen.length - best.length || costOf(chosen) - costOf(best)) < 0))
      best = chosen;
  }
  return best;
}

function costOf(rows: readonly VacantRow[]): number {
  return rows.reduce((cost, row) => cost + row.meanCost, 0);
}

/** Takes the roomiest row until the party fits. Of rows that would do as well, the cheapest. */
function fewestRows(rows: readonly VacantRow[], size: number): VacantRow[] | undefined {
  const chosen: VacantRow[] = [];
  for (let unseated = size; unseated > 0;) {
    let best: VacantRow | undefined;
    for (const row of rows) {
      const gain = best
        ? Math.min(row.room, unseated) - Math.min(best.room, unseated) ||
          best.meanCost - row.meanCost
        : 1;
      if (gain > 0 && !chosen.includes(row)) best = row;
    }
    if (!best) return undefined;
    chosen.push(best);
    unseated -= best.room;
  }
  return chosen;
}
