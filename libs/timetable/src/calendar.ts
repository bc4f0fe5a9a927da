import type { CalendarData } from './timetable-data.js';

const DAYS_IN_WEEK = 7;
const WEEKDAY_OF_DAY_ZERO = 3;

/** The service dates of a train, as days since 1970-01-01. */
export class Calendar {
  private readonly weekly: CalendarData['weekly'];
  private readonly added: Set<number>;
  private readonly removed: Set<number>;

  constructor(data: CalendarData) {
    this.weekly = data.weekly?.weekdays.includes(true) ? data.weekly : undefined;
    this.added = new Set(data.addedDays);
    this.removed = new Set(data.removedDays);
  }

  includes(day: number): boolean {
    const { weekly } = this;
    const isUsual =
      weekly !== undefined &&
      day >= weekly.firstDay &&
      day <= weekly.lastDay &&
      weekly.weekdays[(day + WEEKDAY_OF_DAY_ZERO) % DAYS_IN_WEEK] === true;
    return (isUsual || this.added.has(day)) && !this.removed.has(day);
  }

  /** The first and last days of service, unless there is none. */
  span(): { firstDay: number; lastDay: number } | undefined {
    const days = [...this.added];
    if (this.weekly) {
      let { firstDay, lastDay } = this.weekly;
      while (firstDay < lastDay && !this.includes(firstDay)) firstDay++;
      while (firstDay < lastDay && !this.includes(lastDay)) lastDay--;
      days.push(firstDay, lastDay);
    }
    const served = days.filter((day) => this.includes(day)).sort((a, b) => a - b);
    const [firstDay, lastDay] = [served[0], served.at(-1)];
    return firstDay === undefined || lastDay === undefined ? undefined : { firstDay, lastDay };
  }
}
