import { itemAt } from '#timetable';

export interface Percentiles {
  p50: number;
  p99: number;
}

export function percentilesOf(samples: readonly number[]): Percentiles {
  const sorted = Float64Array.from(samples).sort();
  const at = (share: number): number => itemAt(sorted, Math.floor(sorted.length * share));
  return { p50: at(0.5), p99: at(0.99) };
}
