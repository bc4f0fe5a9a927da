/** The lowest fare by each instant. A search asks it at every step, so it is two flat lists. */
export class Staircase {
  /** These three are infinite until there is a step. */
  firstInstant = Infinity;
  lastInstant = Infinity;
  lowestFare = Infinity;
  /** Rising, as the fares fall. */
  private readonly instants: number[] = [];
  private readonly fares: number[] = [];

  /** The lowest fare for arriving by an instant. */
  fareBy(instant: number): number {
    // Most rides come too late for every step, so the last is tried first.
    if (instant >= this.lastInstant) return this.lowestFare;
    for (let step = this.instants.length - 2; step >= 0; step--) {
      if ((this.instants[step] ?? 0) <= instant) return this.fares[step] ?? 0;
    }
    return Infinity;
  }

  /** The earliest arrival for no more than a fare. */
  arrivalFor(fare: number): number {
    for (let step = 0; step < this.fares.length; step++) {
      if ((this.fares[step] ?? 0) <= fare) return this.instants[step] ?? 0;
    }
    return Infinity;
  }

  /** Adds a step unless one is as early and as cheap, and drops those that it beats. */
  add(instant: number, fare: number): void {
    if (this.fareBy(instant) <= fare) return;
    const { instants, fares } = this;
    let first = 0;
    while (first < instants.length && (instants[first] ?? 0) < instant) first++;
    let end = first;
    while (end < fares.length && (fares[end] ?? 0) >= fare) end++;
    if (first === 0) this.firstInstant = instant;
    if (end === fares.length) {
      this.lastInstant = instant;
      this.lowestFare = fare;
    }
    if (end === first + 1 || first === fares.length) {
      instants[first] = instant;
      fares[first] = fare;
    } else {
      instants.splice(first, end - first, instant);
      fares.splice(first, end - first, fare);
    }
  }

  /** Adds each step of another, later by a delay. */
  addAll({ instants, fares }: Staircase, delay: number): void {
    for (let step = 0; step < instants.length; step++)
      this.add((instants[step] ?? 0) + delay, fares[step] ?? 0);
  }
}
