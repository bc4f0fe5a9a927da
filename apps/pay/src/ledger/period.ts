import { addDays, daysBetween, instantAt, type Days } from '#contracts';
import { sql, type Sql } from '#platform';

export interface Period extends Days {
  zone: string;
}

export function startOfDay({ from, zone }: Period, day: number): Date {
  return new Date(instantAt(addDays(from, day), '00:00', zone));
}

export function lengthOf({ from, to }: Period): number {
  return daysBetween(from, to) + 1;
}

export function endOf(period: Period): Date {
  return startOfDay(period, lengthOf(period));
}

export function within(period: Period): Sql {
  return sql`at >= ${startOfDay(period, 0)} AND at < ${endOf(period)}`;
}
