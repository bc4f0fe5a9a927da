import { toMinorUnits } from '#contracts';

/** A rounding step from the operator file in minor units; half a yen becomes one. */
export function stepOf(roundTo: number, currency: string): number {
  return Math.max(1, toMinorUnits(roundTo, currency));
}

/** A share of an amount, to the nearest step. Halves go up. */
export function percentOf(amount: number, percent: number, step: number): number {
  return Math.round((amount * percent) / (100 * step)) * step;
}
