import { DAY, HOUR, dateOfDay, instantAt } from '#contracts';

const REMEMBERED_DAYS = 1024;

/** When service dates start in one zone: noon less twelve hours, which skips clock changes. */
export class ServiceDays {
  private readonly starts = new Map<number, number>();

  constructor(private readonly timeZone: string) {}

  startOf(day: number): number {
    let start = this.starts.get(day);
    if (start === undefined) {
      start = instantAt(dateOfDay(day), '12:00', this.timeZone) - 12 * HOUR;
      if (this.starts.size >= REMEMBERED_DAYS) this.starts.clear();
      this.starts.set(day, start);
    }
    return start;
  }

  /** The first day that starts at or after an instant. */
  firstFrom(instant: number): number {
    let day = Math.floor(instant / DAY);
    while (this.startOf(day) < instant) day++;
    return day;
  }
}
