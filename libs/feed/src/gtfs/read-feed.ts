import { dateOfDay } from '#contracts';
import { Calendar, type TimetableData } from '#timetable';
import { readCalendars } from './calendars.js';
import { loadFeedFiles, type FeedSource } from './feed-files.js';
import { readRoutes } from './routes.js';
import { readStops } from './stops.js';
import { Tables, type ProgressListener, type SkippedRow } from './tables.js';
import { buildTrains } from './trains.js';
import { readTransfers } from './transfers.js';
import { readTrips } from './trips.js';
import { readZoneFares } from './zone-fares.js';

export interface FeedReport {
  stations: number;
  /** Readable trips, expired ones included. A trip with frequencies counts once. */
  trains: number;
  skipped: SkippedRow[];
  /** The first and last service dates of any train. */
  firstDate: string;
  lastDate: string;
}

export interface Feed {
  data: TimetableData;
  report: FeedReport;
}

/** Reads a GTFS feed. Faulty rows are skipped and reported; an unusable feed is a `FeedError`. */
export async function readFeed(
  source: FeedSource,
  options: { onProgress?: ProgressListener } = {},
): Promise<Feed> {
  const tables = new Tables(await loadFeedFiles(source), options.onProgress);
  for (const table of ['agency', 'stops', 'routes', 'trips', 'stop_times'] as const) {
    tables.require(table);
  }
  tables.require('calendar', 'calendar_dates');

  const { byId: routes, timeZone } = await readRoutes(tables);
  const { stations, places } = await readStops(tables, timeZone);
  const trips = await readTrips(tables, { routes, places, calendars: await readCalendars(tables) });
  const { trains, calendars, tripCount } = await buildTrains(tables, [...trips.values()]);
  if (tripCount === 0) throw tables.unusable('The feed has no trip that can be read.');
  const spans = calendars.flatMap((calendar) => new Calendar(calendar).span() ?? []);
  if (spans.length === 0) throw tables.unusable('No trip in the feed runs on any date.');

  const data: TimetableData = {
    format: 1,
    stations,
    routes: [...routes.values()].map((route) => route.data),
    calendars,
    trains,
    transfers: await readTransfers(tables, places, trips),
    zoneFares: await readZoneFares(tables, [...routes.values()]),
  };
  const report = {
    stations: stations.length,
    trains: tripCount,
    skipped: tables.skipped,
    firstDate: dateOfDay(spans.reduce((day, span) => Math.min(day, span.firstDay), Infinity)),
    lastDate: dateOfDay(spans.reduce((day, span) => Math.max(day, span.lastDay), 0)),
  };
  return { data, report };
}
