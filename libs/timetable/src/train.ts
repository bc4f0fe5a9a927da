import { SECOND, dateOfDay } from '#contracts';
import type { Calendar } from './calendar.js';
import { itemAt } from './item-at.js';
import { findLegs, type Run, type Stop } from './run.js';
import type { ServiceDays } from './service-days.js';
import type { RouteData, StationData, TrainData } from './timetable-data.js';

/** A train with what it takes to place it on a day. A `stop` is a position in its stops. */
export class Train {
  readonly name: Pick<Run, 'trainNumber' | 'route'>;
  /** Its stops on no day in particular, if it calls at some station twice. */
  private readonly loopingRun: Pick<Run, 'stops'> | undefined;

  constructor(
    /** Among the timetable's trains. */
    readonly position: number,
    readonly data: TrainData,
    readonly route: RouteData,
    readonly calendar: Calendar,
    readonly serviceDays: ServiceDays,
    private readonly stations: readonly StationData[],
  ) {
    this.name = { trainNumber: data.number, route: route.id };
    if (new Set(data.stations).size < data.stations.length) {
      this.loopingRun = { stops: data.stations.map((_, stop) => this.toStop(stop, 0)) };
    }
  }

  stationAt(stop: number): StationData {
    return itemAt(this.stations, itemAt(this.data.stations, stop));
  }

  fareStopAt(stop: number): Pick<Stop, 'code' | 'km' | 'fareZone'> {
    const zone = this.data.fareZones?.[stop];
    const fareZone = zone === '' ? undefined : zone;
    return { code: this.stationAt(stop).code, km: this.kmAt(stop), fareZone };
  }

  boardsAt(stop: number): boolean {
    return stop < this.data.stations.length - 1 && !this.data.noBoarding?.includes(stop);
  }

  alightsAt(stop: number): boolean {
    return stop > 0 && !this.data.noAlighting?.includes(stop);
  }

  /** Whether these are the legs that `findLegs` gives for their two stations. */
  sells(from: number, to: number): boolean {
    if (!this.loopingRun) return from < to && this.boardsAt(from) && this.alightsAt(to);
    const legs = findLegs(this.loopingRun, this.stationAt(from).code, this.stationAt(to).code);
    return legs?.from === from && legs.to === to;
  }

  // These three are in a search's inner loop, where the shared `itemAt` is several times slower.
  kmAt(stop: number): number {
    return this.data.km[stop] ?? NaN;
  }

  /** Milliseconds into the service date. */
  arrivalAt(stop: number): number {
    return (this.data.arrivals[stop] ?? NaN) * SECOND;
  }

  departureAt(stop: number): number {
    return (this.data.departures[stop] ?? NaN) * SECOND;
  }

  /** The service days on which it leaves a stop at an instant in [from, until). */
  daysLeaving(stop: number, from: number, until: number): number[] {
    const departure = this.departureAt(stop);
    const endDay = this.serviceDays.firstFrom(until - departure);
    const days: number[] = [];
    for (let day = this.serviceDays.firstFrom(from - departure); day < endDay; day++) {
      if (this.calendar.includes(day)) days.push(day);
    }
    return days;
  }

  toRun(id: string, day: number): Run {
    const start = this.serviceDays.startOf(day);
    return {
      id,
      trainNumber: this.data.number,
      route: this.route.id,
      serviceDate: dateOfDay(day),
      stops: this.data.stations.map((_, stop) => this.toStop(stop, start)),
    };
  }

  private toStop(position: number, start: number): Stop {
    const { code, name, timeZone } = this.stationAt(position);
    const stop: Stop = {
      code,
      name,
      timeZone,
      arrivesAt: start + this.arrivalAt(position),
      departsAt: start + this.departureAt(position),
      km: this.kmAt(position),
      boards: this.boardsAt(position),
      alights: this.alightsAt(position),
    };
    const fareZone = this.data.fareZones?.[position];
    if (fareZone) stop.fareZone = fareZone;
    return stop;
  }
}
