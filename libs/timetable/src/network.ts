import { addDays, instantAt } from '#contracts';
import { Calendar } from './calendar.js';
import { CallTable } from './call-table.js';
import { Interchanges } from './interchanges.js';
import { itemAt } from './item-at.js';
import { parseDay } from './parse-day.js';
import { RunCatalogue, type RenamedRuns } from './run-catalogue.js';
import { ServiceDays } from './service-days.js';
import type { StationData, TimetableData } from './timetable-data.js';
import { Train } from './train.js';

/** A run leaving one of its stops. */
export interface Departure {
  train: Train;
  stop: number;
  day: number;
  departsAt: number;
}

/** Trains, indexed by station. A `station` is a position in the timetable's stations. */
export class Network {
  readonly trains: readonly Train[];
  readonly interchanges: Interchanges;
  readonly callTable: CallTable;
  readonly runs: RunCatalogue;
  readonly stations: readonly StationData[];
  private readonly calls: number[][];
  /** By train, its last call at a target of the search in hand, and 0 between searches. */
  private readonly lastTargetCalls: Int32Array;
  private readonly positions: Map<string, number>;

  constructor(data: TimetableData, renamedRuns: RenamedRuns) {
    const calendars = data.calendars.map((calendar) => new Calendar(calendar));
    const daysByZone = new Map<string, ServiceDays>();
    this.stations = data.stations;
    this.positions = new Map(data.stations.map(({ code }, station) => [code, station]));
    this.trains = data.trains.map((train, position) => {
      const route = itemAt(data.routes, train.route);
      const days = daysByZone.get(route.timeZone) ?? new ServiceDays(route.timeZone);
      daysByZone.set(route.timeZone, days);
      return new Train(
        position,
        train,
        route,
        itemAt(calendars, train.calendar),
        days,
        data.stations,
      );
    });
    this.interchanges = new Interchanges(data.stations, this.positions, data.transfers);
    this.callTable = new CallTable(data.trains);
    this.runs = new RunCatalogue(this.trains, renamedRuns);
    this.calls = data.stations.map(() => []);
    for (let call = 0; call < this.callTable.firstCallOf(this.trains.length); call++)
      itemAt(this.calls, this.callTable.stationAt(call)).push(call);
    this.lastTargetCalls = new Int32Array(this.trains.length);
  }

  positionsOf(stations: readonly { code: string }[]): Set<number> {
    const positions = new Set<number>();
    for (const { code } of stations) {
      const position = this.positions.get(code);
      if (position !== undefined) positions.add(position);
    }
    return positions;
  }

  /** Positions in the call table. */
  callsAt(station: number): readonly number[] {
    return itemAt(this.calls, station);
  }

  trainAt(call: number): Train {
    return itemAt(this.trains, this.callTable.trainAt(call));
  }

  /** Like `departuresOn`, but only of trains that go on to one of the targets. */
  departuresTowards(date: string, stations: Set<number>, targets: Set<number>): Departure[] {
    const { callTable, lastTargetCalls } = this;
    for (const target of targets) {
      for (const call of this.callsAt(target)) {
        const train = callTable.trainAt(call);
        if (call > (lastTargetCalls[train] ?? 0)) lastTargetCalls[train] = call;
      }
    }
    try {
      const isWanted = (call: number): boolean =>
        call < (lastTargetCalls[callTable.trainAt(call)] ?? 0);
      return this.departuresOn(date, stations, isWanted);
    } finally {
      lastTargetCalls.fill(0);
    }
  }

  /** Runs that can be boarded at some stations on a date, by each station's own calendar. */
  departuresOn(
    date: string,
    stations: Set<number>,
    isWanted: (call: number) => boolean,
  ): Departure[] {
    if (parseDay(date) === undefined) return [];
    const departures: Departure[] = [];
    for (const station of stations) {
      const calls = this.callsAt(station).filter(isWanted);
      if (calls.length === 0) continue;
      const { timeZone } = itemAt(this.stations, station);
      const from = instantAt(date, '00:00', timeZone);
      const until = instantAt(addDays(date, 1), '00:00', timeZone);
      for (const call of calls) {
        const [train, stop] = [this.trainAt(call), this.callTable.stopAt(call)];
        if (!train.boardsAt(stop)) continue;
        for (const day of train.daysLeaving(stop, from, until)) {
          const departsAt = train.serviceDays.startOf(day) + this.callTable.departureAt(call);
          departures.push({ train, stop, day, departsAt });
        }
      }
    }
    return departures;
  }
}
