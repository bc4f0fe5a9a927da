import { dateOfDay, dayOfDate } from '#contracts';

/** The day that a text names, if it is a real date written YYYY-MM-DD. */
export function parseDay(date: string): number | undefined {
  const day = dayOfDate(date);
  return Number.isInteger(day) && day >= 0 && dateOfDay(day) === date ? day : undefined;
}
