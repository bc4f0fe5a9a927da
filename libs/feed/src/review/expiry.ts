import { SECOND } from '#contracts';
import { Calendar, itemAt, serviceDayStart, type TimetableData } from '#timetable';
import type { FeedReport } from '../gtfs/read-feed.js';

/** Says so, with the feed's dates, if every train has left its last stop but one. */
export function expiryOf(data: TimetableData, report: FeedReport, now: number): string | undefined {
  const lastDays = data.calendars.map((calendar) => new Calendar(calendar).span()?.lastDay);
  const hasService = data.trains.some(({ calendar, route, departures }) => {
    const lastDay = lastDays[calendar];
    if (lastDay === undefined) return false;
    const start = serviceDayStart(lastDay, itemAt(data.routes, route).timeZone);
    return start + itemAt(departures, departures.length - 2) * SECOND > now;
  });
  if (hasService) return undefined;
  return `The feed has no service in the future: it runs from ${report.firstDate} to ${report.lastDate}.`;
}
