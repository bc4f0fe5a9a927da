import { dayOfDate } from '#contracts';
import { romanise } from './romanise.js';
import type { StationData, TimetableData, TrainData } from './timetable-data.js';

export const DATE = '2027-01-04';

export function station(code: string, details: Partial<StationData> = {}): StationData {
  const name = details.name ?? `Station ${code}`;
  return { code, name, ...romanise(name), timeZone: 'Asia/Shanghai', ...details };
}

const STATIONS = [...'ABCDEFGH'].map((code) => station(code));

/** A daily train with calls such as "A 08:00, B 25:30", a hundred kilometres apart. */
export function train(number: string, calls: string, details: Partial<TrainData> = {}): TrainData {
  const stops = calls.split(', ').map((call) => call.split(/[ :]/));
  const times = stops.map(([, hours, minutes]) => Number(hours) * 3600 + Number(minutes) * 60);
  return {
    number,
    route: 0,
    calendar: 0,
    stations: stops.map(([code]) => STATIONS.findIndex((each) => each.code === code)),
    arrivals: times,
    departures: times,
    km: stops.map((_, stop) => stop * 100),
    ...details,
  };
}

/** Stations A to H. Calendar 0 is daily, and calendar 1 has Mondays only. */
export function timetableData(
  trains: TrainData[],
  details: Partial<TimetableData> = {},
): TimetableData {
  const period = { firstDay: dayOfDate('2026-01-01'), lastDay: dayOfDate('2027-12-31') };
  return {
    format: 1,
    stations: STATIONS,
    routes: ['fast', 'slow'].map((id) => ({ id, name: id, timeZone: 'Asia/Shanghai' })),
    calendars: ['1111111', '1000000'].map((week) => ({
      weekly: { ...period, weekdays: [...week].map((flag) => flag === '1') },
      addedDays: [],
      removedDays: [],
    })),
    trains,
    transfers: [],
    zoneFares: [],
    ...details,
  };
}
