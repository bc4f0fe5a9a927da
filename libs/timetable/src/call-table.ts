import { SECOND } from '#contracts';
import type { TrainData } from './timetable-data.js';

/**
 * Every train's calls end to end in flat arrays. A journey search reads them all, and spends most
 * of its time waiting for memory if it goes through the trains' own objects.
 */
export class CallTable {
  readonly mostStops: number;
  private readonly starts: Int32Array;
  private readonly trains: Int32Array;
  private readonly stations: Int32Array;
  private readonly arrivals: Int32Array;
  private readonly departures: Int32Array;
  private readonly km: Float64Array;

  constructor(trains: readonly TrainData[]) {
    const size = trains.reduce((calls, train) => calls + train.stations.length, 0);
    this.mostStops = trains.reduce((most, train) => Math.max(most, train.stations.length), 0);
    this.starts = new Int32Array(trains.length + 1);
    this.trains = new Int32Array(size);
    this.stations = new Int32Array(size);
    this.arrivals = new Int32Array(size);
    this.departures = new Int32Array(size);
    this.km = new Float64Array(size);
    for (const [position, train] of trains.entries()) {
      const start = this.firstCallOf(position);
      this.starts[position + 1] = start + train.stations.length;
      this.trains.fill(position, start, start + train.stations.length);
      this.stations.set(train.stations, start);
      this.arrivals.set(train.arrivals, start);
      this.departures.set(train.departures, start);
      this.km.set(train.km, start);
    }
  }

  /** A train's calls end where the next train's start. */
  firstCallOf(train: number): number {
    return this.starts[train] ?? 0;
  }

  trainAt(call: number): number {
    return this.trains[call] ?? 0;
  }

  /** The call's position among its train's stops. */
  stopAt(call: number): number {
    return call - this.firstCallOf(this.trainAt(call));
  }

  stationAt(call: number): number {
    return this.stations[call] ?? 0;
  }

  /** Milliseconds into the service date. */
  arrivalAt(call: number): number {
    return (this.arrivals[call] ?? 0) * SECOND;
  }

  departureAt(call: number): number {
    return (this.departures[call] ?? 0) * SECOND;
  }

  kmAt(call: number): number {
    return this.km[call] ?? 0;
  }
}
