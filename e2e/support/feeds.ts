import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Railhead } from './railhead.js';

interface SmallFeed {
  timeZone: string;
  /** The columns of stops.txt after the name, by code: a time zone, then a city. */
  stations?: Record<string, string>;
  /** Each train's calls, such as "AAA 08:00". They are 100 km apart. */
  trains: Record<string, string[]>;
  lastDate?: string;
}

/** Writes a GTFS folder of daily trains, and answers with its path. */
export function writeFeed({ scratch }: Railhead, feed: SmallFeed) {
  const { timeZone, stations = {}, trains, lastDate = '20301231' } = feed;
  const calls = Object.entries(trains).flatMap(([number, stops]) =>
    stops.map((stop, sequence) => {
      const [code, time] = stop.split(' ');
      return { code: code!, row: [number, sequence, code, time, time, sequence * 100].join() };
    }),
  );
  const codes = new Set(calls.map(({ code }) => code));
  const tables = {
    agency: ['agency_name,agency_timezone', `Test Rail,${timeZone}`],
    routes: ['route_id,route_short_name', 'main,Main Line'],
    calendar: [
      'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date',
      `daily,1,1,1,1,1,1,1,20200101,${lastDate}`,
    ],
    stops: [
      'stop_id,stop_name,stop_timezone,city_name',
      ...[...codes].map((code) => `${code},Station ${code},${stations[code] ?? ','}`),
    ],
    trips: ['trip_id,route_id,service_id', ...Object.keys(trains).map((id) => `${id},main,daily`)],
    stop_times: [
      'trip_id,stop_sequence,stop_id,arrival_time,departure_time,shape_dist_traveled',
      ...calls.map(({ row }) => row),
    ],
  };
  const folder = mkdtempSync(join(scratch, 'feed-'));
  for (const [name, lines] of Object.entries(tables)) {
    writeFileSync(join(folder, `${name}.txt`), lines.join('\n'));
  }
  return folder;
}

/** A railway in dollars whose trains have four seats, at $10 for each leg. */
export function smallOperatorFile(differences: object = {}) {
  return stringify({
    name: 'Test Rail',
    currency: 'USD',
    timeZone: 'America/New_York',
    documentTypes: ['passport'],
    paymentProviders: ['sandbox'],
    classes: { coach: { en: 'Coach' } },
    carriages: { car: { kind: 'seats', seatClass: 'coach', pattern: 'AB|CD', rows: 1 } },
    sets: { short: ['car'] },
    tariffs: { standard: { classes: { coach: { perKm: 0.1 } } } },
    trains: [{ set: 'short', tariff: 'standard' }],
    rules: { rateLimits: { accountPerSecond: 1000 } },
    ...differences,
  });
}

export function writeOperatorFile({ scratch }: Railhead, text: string) {
  const path = join(mkdtempSync(join(scratch, 'file-')), 'operator.yaml');
  writeFileSync(path, text);
  return path;
}
