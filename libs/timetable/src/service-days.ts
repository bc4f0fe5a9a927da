import { DAY, HOUR, dateOfDay, instantAt } from '#contracts';

/** A power of two. */
const REMEMBERED_DAYS = 1024;

/** Noon less twelve hours, which skips clock changes. */
export function serviceDayStart(day: number, timeZone: string): number {
  return instantAt(dateOfDay(day), '12:00', timeZone) - 12 * HOUR;
}

/** When service dates start in one zone. */
export class ServiceDays {
  /** A day has one place in these two, which it shares with days that are years away. */
  private readonly days = new Float64Array(REMEMBERED_DAYS).fill(NaN);
  private readonly starts = new Float64Array(REMEMBERED_DAYS);

  constructor(private readonly timeZone: string) {}

  startOf(day: number): number {
    const place = day & (REMEMBERED_DAYS - 1);
    if (this.days[place] !== day) this.workOut(day, place);
    return this.starts[place] ?? NaN;
  }

  /** The first day that starts at or after an instant. */
  firstFrom(instant: number): number {
    let day = Math.floor(instant / DAY);
    while (this.startOf(day) < instant) day++;
    return day;
  }

  private workOut(day: number, place: number): void {
    this.starts[place] = serviceDayStart(day, this.timeZone);
    this.days[place] = day;
  }
}
