import { Controller } from '@nestjs/common';
import { isoInZone, MINUTE, Problem, searchApi, type InputOf, type OutputOf } from '#contracts';
import { Route } from '#platform';
import { Stock } from '../stock/stock.js';

const SUGGESTIONS = 20;

@Controller()
export class TimetableController {
  constructor(private readonly stock: Stock) {}

  @Route(searchApi.listStations)
  stations({
    query,
  }: InputOf<typeof searchApi.listStations>): OutputOf<typeof searchApi.listStations> {
    const { timetable } = this.stock.shelf().catalog;
    const found = query.q
      ? timetable.suggest(query.q, query.limit ?? SUGGESTIONS)
      : timetable.stations.slice(0, query.limit);
    return {
      stations: found.map(({ code, name, timeZone, city, pinyin, initials }) => ({
        code,
        name,
        timeZone,
        city,
        pinyin,
        initials,
      })),
    };
  }

  @Route(searchApi.listCities)
  cities({
    query: { initial, limit },
  }: InputOf<typeof searchApi.listCities>): OutputOf<typeof searchApi.listCities> {
    const { cities } = this.stock.shelf().catalog.timetable;
    const found = initial
      ? cities
          .filter((city) => initial.includes(city.initial))
          .sort((one, other) => one.pinyin.localeCompare(other.pinyin, 'en'))
      : cities;
    return { cities: found.slice(0, limit).map(({ popularity, ...city }) => city) };
  }

  @Route(searchApi.getRun)
  run({ params: { runId } }: InputOf<typeof searchApi.getRun>): OutputOf<typeof searchApi.getRun> {
    const shelf = this.stock.shelf();
    const stock = shelf.stockOf(runId);
    const run = stock?.run ?? shelf.catalog.timetable.run(runId);
    if (!run) throw new Problem('not_found', `There is no run ${runId}`);
    const stops = run.stops.map(({ fareZone, arrivesAt, departsAt, ...stop }, index) => {
      const isFirst = index === 0;
      const isLast = index === run.stops.length - 1;
      return {
        ...stop,
        arrivesAt: isFirst ? null : isoInZone(arrivesAt, stop.timeZone),
        departsAt: isLast ? null : isoInZone(departsAt, stop.timeZone),
        dwellMinutes: isFirst || isLast ? null : Math.round((departsAt - arrivesAt) / MINUTE),
      };
    });
    const { trainNumber, serviceDate } = run;
    return { runId, trainNumber, serviceDate, status: stock?.state.status ?? 'open', stops };
  }
}
