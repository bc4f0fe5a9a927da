import { addDays, instantAt } from '#contracts';
import { Calendar } from './calendar.js';
import { CallTable } from './call-table.js';
import { Interchanges } from './interchanges.js';
import { itemAt } from './item-at.js';
import { parseDay } from './parse-day.js';
import { RunCatalogue } from './run-catalogue.js';
import { ServiceDays } from './service-days.js';
import type { StationData, TimetableData } from './timetable-data.js';
import { Train } from './train.js';

/** A train at one of its stops. */
export interface Call {
  train: Train;
  stop: number;
}

export interface Departure extends Call {
  day: number;
}

/** Trains, indexed by station. A `station` is a position in the timetable's stations. */
export class Network {
  readonly trains: readonly Train[];
  readonly interchanges: Interchanges;
  readonly callTable: CallTable;
  readonly runs: RunCatalogue;
  readonly stations: readonly StationData[];
  private readonly calls: Call[][];
  private readonly positions: Map<string, number>;

  constructor(data: TimetableData) {
    const calendars = data.calendars.map((calendar) => new Calendar(calendar));
    const daysByZone = new Map<string, ServiceDays>();
    this.stations = data.stations;
    this.positions = new Map(data.stations.map(({ code }, station) => [code, station]));
    this.trains = data.trains.map((train) => {
      const route = itemAt(data.routes, train.route);
      const days = daysByZone.get(route.timeZone) ?? new ServiceDays(route.timeZone);
      daysByZone.set(route.timeZone, days);
      return new Train(train, route, itemAt(calendars, train.calendar), days, data.stations);
    });
    this.interchanges = new Interchanges(data.stations, this.positions, data.transfers);
    this.callTable = new CallTable(data.trains);
    this.runs = new RunCatalogue(this.trains);
    this.calls = data.stations.map(() => []);
    for (const train of this.trains) {
      train.data.stations.forEach((station, stop) => {
        itemAt(this.calls, station).push({ train, stop });
      });
    }
  }

  positionsOf(stations: readonly { code: string }[]): Set<number> {
    return new Set(stations.flatMap(({ code }) => this.positions.get(code) ?? []));
  }

  callsAt(station: number): readonly Call[] {
    return itemAt(this.calls, station);
  }

  /** Runs that can be boarded at some stations on a date, by each station's own calendar. */
  departuresOn(
    date: string,
    stations: Set<number>,
    isWanted: (call: Call) => boolean,
  ): Departure[] {
    if (parseDay(date) === undefined) return [];
    return [...stations].flatMap((station) => {
      const { timeZone } = itemAt(this.stations, station);
      const from = instantAt(date, '00:00', timeZone);
      const until = instantAt(addDays(date, 1), '00:00', timeZone);
      return this.callsAt(station)
        .filter((call) => call.train.boardsAt(call.stop) && isWanted(call))
        .flatMap(({ train, stop }) =>
          train.daysLeaving(stop, from, until).map((day) => ({ train, stop, day })),
        );
    });
  }
}
