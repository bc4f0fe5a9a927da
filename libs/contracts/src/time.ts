import { LRUCache } from 'lru-cache';
import { DateTime, IANAZone } from 'luxon';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const REMEMBERED_DAYS = 4096;

// Luxon asks Intl for every offset, which is too slow for a search or a booking.
const offsetsAtMidnight = new Map<string, LRUCache<number, number>>();

function exactOffset(instant: number, zone: string): number {
  const minutes = IANAZone.create(zone).offset(instant);
  if (Number.isNaN(minutes)) throw new RangeError(`No time in zone "${zone}" at ${instant}`);
  return minutes * MINUTE;
}

function offsetAtMidnight(day: number, zone: string): number {
  const offsets = offsetsAtMidnight.get(zone) ?? new LRUCache({ max: REMEMBERED_DAYS });
  let offset = offsets.get(day);
  if (offset === undefined) {
    offset = exactOffset(day * DAY, zone);
    offsetsAtMidnight.set(zone, offsets.set(day, offset));
  }
  return offset;
}

function offsetAt(instant: number, zone: string): number {
  const day = Math.floor(instant / DAY);
  const offset = offsetAtMidnight(day, zone);
  return offset === offsetAtMidnight(day + 1, zone) ? offset : exactOffset(instant, zone);
}

function twoDigits(value: number): string {
  return String(Math.floor(value)).padStart(2, '0');
}

function hoursAndMinutes(duration: number): string {
  return `${twoDigits(duration / HOUR)}:${twoDigits((duration % HOUR) / MINUTE)}`;
}

const datesByDay = new LRUCache<number, string>({
  max: REMEMBERED_DAYS,
  memoMethod: (day) => new Date(day * DAY).toISOString().slice(0, 10),
});

/** The date (YYYY-MM-DD) that is `day` days after 1970-01-01. */
export function dateOfDay(day: number): string {
  return datesByDay.get(day) ?? datesByDay.memo(day);
}

/** Days from 1970-01-01 to a date (YYYY-MM-DD). */
export function dayOfDate(date: string): number {
  return Date.parse(date) / DAY;
}

export function addDays(date: string, days: number): string {
  return dateOfDay(dayOfDate(date) + days);
}

/** Calendar days from one date to another; negative when `to` is the earlier. */
export function daysBetween(from: string, to: string): number {
  return dayOfDate(to) - dayOfDate(from);
}

/** The date (YYYY-MM-DD) that a zone's calendars show at an instant. */
export function dateInZone(instant: number, zone: string): string {
  return dateOfDay(Math.floor((instant + offsetAt(instant, zone)) / DAY));
}

/** An instant to the second with the zone's offset, such as 2027-01-02T07:40:00+08:00. */
export function isoInZone(instant: number, zone: string): string {
  const offset = offsetAt(instant, zone);
  const day = Math.floor((instant + offset) / DAY);
  const sinceMidnight = instant + offset - day * DAY;
  const time = `${hoursAndMinutes(sinceMidnight)}:${twoDigits((sinceMidnight % MINUTE) / SECOND)}`;
  return `${dateOfDay(day)}T${time}${offset < 0 ? '-' : '+'}${hoursAndMinutes(Math.abs(offset))}`;
}

/**
 * When a zone's clocks show a time (HH:mm) on a date. A time that they show twice is the first;
 * one that they skip moves forward with them.
 */
export function instantAt(date: string, time: string, zone: string): number {
  const onClock = Date.parse(`${date}T${time}Z`);
  const offsetBefore = offsetAt(onClock - DAY, zone);
  if (offsetAt(onClock - offsetBefore, zone) === offsetBefore) return onClock - offsetBefore;
  return DateTime.fromISO(`${date}T${time}`, { zone }).toMillis();
}
