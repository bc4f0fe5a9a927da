import { itemAt } from '#timetable';

/**
 * Estimates the unknown values in a list whose ends are known, in proportion to `progress`.
 * A gap runs from `leaving` at the known place before it to `values` at the one after.
 */
export function fillGaps(
  values: readonly (number | undefined)[],
  progress: readonly number[],
  leaving = values,
): number[] {
  const filled: number[] = [];
  for (const [end, value] of values.entries()) {
    if (value === undefined) continue;
    const start = filled.length - 1;
    for (let gap = start + 1; gap < end; gap++) {
      const origin = itemAt(progress, start);
      const length = itemAt(progress, end) - origin;
      const share =
        length > 0 ? (itemAt(progress, gap) - origin) / length : (gap - start) / (end - start);
      const from = leaving[start] ?? value;
      filled.push(from + (value - from) * share);
    }
    filled.push(value);
  }
  return filled;
}
