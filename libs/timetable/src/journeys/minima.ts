/** For each station, the least time and the least fare of some part of a journey. */
export class Minima {
  private readonly times: Float64Array;
  private readonly fares: Float64Array;

  constructor(stationCount: number) {
    this.times = new Float64Array(stationCount).fill(Infinity);
    this.fares = this.times.slice();
  }

  timeAt(station: number): number {
    return this.times[station] ?? Infinity;
  }

  fareAt(station: number): number {
    return this.fares[station] ?? Infinity;
  }

  ruleOut(station: number): void {
    this.times[station] = this.fares[station] = Infinity;
  }

  lower(station: number, time: number, fare: number): void {
    if (time < this.timeAt(station)) this.times[station] = time;
    if (fare < this.fareAt(station)) this.fares[station] = fare;
  }
}
