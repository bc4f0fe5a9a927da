import type { Gauges } from './gauges.js';

export interface Trend {
  gauge: string;
  /** The median of each third of the soak. */
  thirds: [number, number, number];
  isFlat: boolean;
}

/** A rise within either bound is noise. */
interface Noise {
  share: number;
  amount: number;
}

export const MEMORY_NOISE: Noise = { share: 0.05, amount: 3 };
export const BACKLOG_NOISE: Noise = { share: 0, amount: 20 };

function median(values: number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? NaN;
}

/** The first third is left to warming up, and the last is compared with the second. */
export function trendsIn(samples: Gauges[], noise: Noise): Trend[] {
  return Object.keys(samples[0] ?? {}).map((gauge) => {
    const values = samples.map((sample) => sample[gauge] ?? NaN);
    const third = (index: number): number =>
      median(values.slice((index * values.length) / 3, ((index + 1) * values.length) / 3));
    const isFlat = third(2) - third(1) <= Math.max(noise.amount, noise.share * third(1));
    return { gauge, thirds: [third(0), third(1), third(2)], isFlat };
  });
}
