import { dayOfDate } from '#contracts';
import { parseOperatorFile } from '#feed';
import type { TimetableData } from '#timetable';
import { Catalog } from '../catalog/catalog.js';
import { RunStock } from './run-stock.js';
import { Stock } from './stock.js';

const CODES = [...'ABCD'];

/** A dollar for each kilometre, or two on the route `express`. */
export const OPERATOR = parseOperatorFile(`name: Test Railway
currency: USD
timeZone: UTC
classes: { coach: { en: Coach } }
carriages: { car: { kind: seats, seatClass: coach, pattern: AB, rows: 2 } }
sets: { short: [car] }
tariffs:
  km: { classes: { coach: { perKm: 1 } } }
  double: { classes: { coach: { perKm: 2 } } }
trains: [{ routes: [express], tariff: double }, { set: short, tariff: km }]
`);

/** By train number, the hour of each call, which is its kilometre too. Trains run on three days. */
export type Trains = Record<string, Record<string, number>>;

export function timetableOf(trains: Trains, details: Partial<TimetableData> = {}): TimetableData {
  const addedDays = ['2027-01-03', '2027-01-04', '2027-01-05'].map(dayOfDate);
  return {
    format: 1,
    stations: CODES.map((code) => ({
      code,
      name: code,
      pinyin: '',
      initials: '',
      timeZone: 'UTC',
    })),
    routes: [{ id: 'main', name: 'Main', timeZone: 'UTC' }],
    calendars: [{ addedDays, removedDays: [] }],
    trains: Object.entries(trains).map(([number, calls]) => {
      const times = Object.values(calls).map((hour) => hour * 3600);
      const stations = Object.keys(calls).map((code) => CODES.indexOf(code));
      return {
        number,
        route: 0,
        calendar: 0,
        stations,
        arrivals: times,
        departures: times,
        km: Object.values(calls),
      };
    }),
    transfers: [],
    zoneFares: [],
    ...details,
  };
}

export function stockOn(timetable: TimetableData, operator = OPERATOR): Stock {
  const catalogs = { current: new Catalog(1, timetable, operator) };
  const clock = { now: () => Date.parse('2027-01-02') };
  return new Stock({} as never, catalogs as never, {} as never, clock as never);
}

/** A replica that sold train 1 of 4 January with these calls, and then took in a new timetable. */
export function replica(
  soldCalls: Trains[string],
  trains: Trains,
  details?: Partial<TimetableData>,
): Stock {
  const stock = stockOn(timetableOf(trains, details));
  const sold = stockOn(timetableOf({ 1: soldCalls }))
    .shelf()
    .stockOf('1_20270104')!;
  stock.adopt(new RunStock({ ...sold.state, version: 1 }));
  return stock;
}
