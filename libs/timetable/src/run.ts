/** A train on one service date, as plain JSON. */
export interface Run {
  id: string;
  trainNumber: string;
  /** The route's id in the feed. */
  route: string;
  /** YYYY-MM-DD */
  serviceDate: string;
  stops: Stop[];
}

export interface Stop {
  code: string;
  name: string;
  timeZone: string;
  /** Equal to `departsAt` at the two ends of a run. */
  arrivesAt: number;
  departsAt: number;
  /** From the run's first stop. */
  km: number;
  boards: boolean;
  alights: boolean;
  fareZone?: string;
}

/** Positions in a run's stops: the trip takes legs [from, to). */
export interface Legs {
  from: number;
  to: number;
}

export interface Trip extends Legs {
  run: Run;
}

/**
 * The legs between two stations. Where a run calls at one twice, the trip ends at the first chance
 * and starts at the last chance before that, so that nobody pays for a loop.
 */
export function findLegs(
  run: Pick<Run, 'stops'>,
  fromCode: string,
  toCode: string,
): Legs | undefined {
  let from: number | undefined;
  for (const [position, stop] of run.stops.entries()) {
    if (stop.code === fromCode) {
      if (stop.boards) from = position;
    } else if (stop.code === toCode && stop.alights && from !== undefined) {
      return { from, to: position };
    }
  }
  return undefined;
}
