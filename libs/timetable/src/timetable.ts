import { dayOfDate } from '#contracts';
import { lookAlike } from './compare-runs.js';
import { itemAt } from './item-at.js';
import { Network } from './network.js';
import { parseDay } from './parse-day.js';
import { Places, type City, type Station } from './places.js';
import type { RenamedRuns } from './run-catalogue.js';
import type { Run, Trip } from './run.js';
import type { TimetableData } from './timetable-data.js';

function byDeparture(a: Trip, b: Trip): number {
  return (
    (a.run.stops[a.from]?.departsAt ?? 0) - (b.run.stops[b.from]?.departsAt ?? 0) ||
    (a.run.stops[a.to]?.arrivesAt ?? 0) - (b.run.stops[b.to]?.arrivesAt ?? 0)
  );
}

/** An immutable index of a timetable. The runs that it returns are shared: don't change them. */
export class Timetable {
  readonly stations: readonly Station[];
  /** Those of its stations, each once. */
  readonly timeZones: readonly string[];
  /** For the searches in this library. */
  readonly network: Network;
  private readonly places: Places;

  /** `cityStations` puts station codes in cities, over what the feed says. */
  constructor(
    data: TimetableData,
    cityStations: Record<string, readonly string[]> = {},
    renamedRuns: RenamedRuns = {},
  ) {
    const cityByCode = new Map(
      Object.entries(cityStations).flatMap(([city, codes]) => codes.map((code) => [code, city])),
    );
    const stations = data.stations.map((station) => ({
      ...station,
      city: cityByCode.get(station.code) ?? station.city,
    }));
    this.network = new Network({ ...data, stations }, renamedRuns);
    this.stations = stations.map((station) => ({ ...station, city: station.city ?? station.name }));
    this.timeZones = [...new Set(stations.map(({ timeZone }) => timeZone))];
    const calls = new Map(this.stations.map((each, at) => [each, this.network.callsAt(at).length]));
    this.places = new Places(this.stations, (station) => calls.get(station) ?? 0);
  }

  /** The most popular first. */
  get cities(): readonly City[] {
    return this.places.cities;
  }

  station(code: string): Station | undefined {
    return this.places.station(code);
  }

  /** Stations by code, or by the start of a name, its pinyin or its initials; the best first. */
  suggest(text: string, limit: number): Station[] {
    return this.places.suggest(text, limit);
  }

  /** The stations that a code, a city's name or a station's name stands for, in that order. */
  place(text: string): Station[] {
    return this.places.find(text);
  }

  run(id: string): Run | undefined {
    return this.network.runs.byId(id);
  }

  /** The run that would have had this id, if it was given another. */
  runRenamedFrom(id: string): Run | undefined {
    return this.network.runs.renamedFrom(id);
  }

  /** Every run with this service date. */
  runsOn(date: string): Run[] {
    const day = parseDay(date);
    if (day === undefined) return [];
    return this.network.trains.flatMap((train) => this.network.runs.of(train, day) ?? []);
  }

  /** The runs that may be the same physical train as one from another timetable. */
  runsLike(run: Run): Run[] {
    const { network } = this;
    const day = dayOfDate(run.serviceDate);
    const start = itemAt(run.stops, 0);
    const namesakes = network.runs
      .trainsNumbered(run.trainNumber)
      .flatMap((train) => [day - 1, day, day + 1].map((each) => network.runs.of(train, each)));
    const leavingWithIt = [...network.positionsOf([start])]
      .flatMap((station) => network.callsAt(station))
      .filter((call) => network.callTable.stopAt(call) === 0)
      .map((call) => network.trainAt(call))
      .filter((train) => train.data.number !== run.trainNumber)
      .flatMap((train) =>
        train
          .daysLeaving(0, start.departsAt, start.departsAt + 1)
          .map((each) => network.runs.of(train, each)),
      );
    return [...namesakes, ...leavingWithIt].flatMap((other) =>
      other && lookAlike(run, other) ? other : [],
    );
  }

  /** A trip for each run and pair of stations, leaving on `date` in the boarding station's zone. */
  directTrips(from: readonly Station[], to: readonly Station[], date: string): Trip[] {
    const { network } = this;
    const targets = network.positionsOf(to);
    const departures = network.departuresTowards(date, network.positionsOf(from), targets);
    const trips: Trip[] = [];
    for (const { train, stop, day } of departures) {
      const run = network.runs.of(train, day);
      if (!run) continue;
      train.data.stations.forEach((station, later) => {
        if (targets.has(station) && train.sells(stop, later))
          trips.push({ run, from: stop, to: later });
      });
    }
    return trips.sort(byDeparture);
  }
}
