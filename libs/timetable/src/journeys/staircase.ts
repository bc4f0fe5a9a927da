/** The lowest fare by each time of arrival. A search asks it at every step, so it is two flat lists. */
export class Staircase {
  /** Rising, as the fares fall. */
  private readonly arrivals: number[] = [];
  private readonly fares: number[] = [];

  /** `journeys` come the earliest first. */
  constructor(journeys: readonly { arrivesAt: number; fare: number }[]) {
    for (const { arrivesAt, fare } of journeys) {
      if (fare >= (this.fares.at(-1) ?? Infinity)) continue;
      this.arrivals.push(arrivesAt);
      this.fares.push(fare);
    }
  }

  /** The lowest fare for arriving by an instant. */
  fareBy(instant: number): number {
    // Most rides come too late for every step, so the last is tried first.
    for (let step = this.arrivals.length - 1; step >= 0; step--) {
      if ((this.arrivals[step] ?? 0) <= instant) return this.fares[step] ?? 0;
    }
    return Infinity;
  }

  /** The earliest arrival for no more than a fare. */
  arrivalFor(fare: number): number {
    for (let step = 0; step < this.fares.length; step++) {
      if ((this.fares[step] ?? 0) <= fare) return this.arrivals[step] ?? 0;
    }
    return Infinity;
  }
}
