export interface FareStop {
  readonly code: string;
  /** Distance from the train's first stop. */
  readonly km: number;
  readonly fareZone?: string | undefined;
}

/** A full fare in minor units, or undefined when this source has none for the trip. */
export type FareSource = (from: FareStop, to: FareStop) => number | undefined;
