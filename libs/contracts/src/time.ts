import { DateTime, IANAZone } from 'luxon';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const REMEMBERED_ANSWERS = 4096;

/**
 * Forgets everything when it is full: keeping an order of use costs more than these answers do.
 * Calls are marked pure, or the web app, which takes only constants from here, would get Luxon.
 */
function remembering<Key, Value>(workOut: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) {
      if (answers.size >= REMEMBERED_ANSWERS) answers.clear();
      answers.set(key, (answer = workOut(key)));
    }
    return answer;
  };
}

function exactOffset(instant: number, zone: string): number {
  const minutes = IANAZone.create(zone).offset(instant);
  if (Number.isNaN(minutes)) throw new RangeError(`No time in zone "${zone}" at ${instant}`);
  return minutes * MINUTE;
}

/**
 * By zone and UTC day, the offset that holds all day, or null if the clocks change. Luxon asks Intl
 * for every offset, which is too slow for a search or a booking.
 */
const steadyOffsets = /* @__PURE__ */ remembering((zone: string) =>
  remembering((day: number) => {
    const offset = exactOffset(day * DAY, zone);
    return offset === exactOffset((day + 1) * DAY, zone) ? offset : null;
  }),
);

function offsetAt(instant: number, zone: string): number {
  return steadyOffsets(zone)(Math.floor(instant / DAY)) ?? exactOffset(instant, zone);
}

function twoDigits(value: number): string {
  return String(Math.floor(value)).padStart(2, '0');
}

function hoursAndMinutes(duration: number): string {
  return `${twoDigits(duration / HOUR)}:${twoDigits((duration % HOUR) / MINUTE)}`;
}

const timeText = /* @__PURE__ */ remembering(
  (seconds: number) => `T${hoursAndMinutes(seconds * SECOND)}:${twoDigits(seconds % 60)}`,
);
const offsetText = /* @__PURE__ */ remembering(
  (offset: number) => `${offset < 0 ? '-' : '+'}${hoursAndMinutes(Math.abs(offset))}`,
);
const sinceMidnight = /* @__PURE__ */ remembering((time: string) =>
  Date.parse(`1970-01-01T${time}Z`),
);

/** The date (YYYY-MM-DD) that is `day` days after 1970-01-01. */
export const dateOfDay = /* @__PURE__ */ remembering((day: number) =>
  new Date(day * DAY).toISOString().slice(0, 10),
);

/** Days from 1970-01-01 to a date (YYYY-MM-DD). */
export const dayOfDate = /* @__PURE__ */ remembering((date: string) => Date.parse(date) / DAY);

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
  const seconds = Math.floor((instant + offset - day * DAY) / SECOND);
  return dateOfDay(day) + timeText(seconds) + offsetText(offset);
}

/**
 * When a zone's clocks show a time (HH:mm) on a date. A time that they show twice is the first;
 * one that they skip moves forward with them.
 */
export function instantAt(date: string, time: string, zone: string): number {
  const onClock = dayOfDate(date) * DAY + sinceMidnight(time);
  const offsetBefore = offsetAt(onClock - DAY, zone);
  if (offsetAt(onClock - offsetBefore, zone) === offsetBefore) return onClock - offsetBefore;
  return DateTime.fromISO(`${date}T${time}`, { zone }).toMillis();
}
