import type { CalendarData } from '#timetable';
import type { Row } from './row.js';
import type { Tables } from './tables.js';

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const SERVICE_ADDED = 1;
const SERVICE_REMOVED = 2;

export interface Calendars {
  /** By service id. One with a faulty row is left out, since its dates aren't known. */
  byId: Map<string, CalendarData>;
  /** The line of each service that only calendar_dates.txt gives dates to. */
  datedOnly: Map<string, number>;
}

export async function readCalendars(tables: Tables): Promise<Calendars> {
  const calendars = new Map<string, CalendarData>();
  const faulty = new Set<string>();
  const exceptionLines = new Map<string, number>();

  function calendarOf(row: Row): CalendarData {
    const id = row.requiredId('service_id');
    const calendar = calendars.get(id) ?? { addedDays: [], removedDays: [] };
    calendars.set(id, calendar);
    return calendar;
  }

  function readWeekly(row: Row): void {
    const calendar = calendarOf(row);
    const weekdays = WEEKDAYS.map((weekday) => row.flag(weekday));
    const weekly = { firstDay: row.day('start_date'), lastDay: row.day('end_date'), weekdays };
    if (weekly.lastDay < weekly.firstDay) row.refuse('end_date', 'is before start_date');
    if (calendar.weekly && JSON.stringify(calendar.weekly) !== JSON.stringify(weekly)) {
      row.refuse('service_id', 'has other dates in an earlier row');
    }
    calendar.weekly = weekly;
  }

  function readException(row: Row): void {
    const { addedDays, removedDays } = calendarOf(row);
    const exception =
      row.integer('exception_type', SERVICE_ADDED, SERVICE_REMOVED) ??
      row.missing('exception_type');
    (exception === SERVICE_ADDED ? addedDays : removedDays).push(row.day('date'));
    exceptionLines.set(row.requiredId('service_id'), row.line);
  }

  function markFaulty(row: Row): void {
    faulty.add(row.id('service_id') ?? '');
  }

  const weeklyColumns = ['service_id', ...WEEKDAYS, 'start_date', 'end_date'];
  await tables.read('calendar', weeklyColumns, readWeekly, markFaulty);
  const exceptionColumns = ['service_id', 'date', 'exception_type'];
  await tables.read('calendar_dates', exceptionColumns, readException, markFaulty);
  for (const id of faulty) calendars.delete(id);
  const datedOnly = new Map<string, number>();
  for (const [id, line] of exceptionLines) {
    const calendar = calendars.get(id);
    if (!calendar || calendar.weekly) continue;
    if (calendar.addedDays.length > 0) datedOnly.set(id, line);
    // Such an id is likely mistyped, and the trains that it was meant to stop would still be sold.
    else
      tables.skip(
        'calendar_dates',
        line,
        `service_id "${id}" has no dates to remove this one from`,
      );
  }
  return { byId: calendars, datedOnly };
}
