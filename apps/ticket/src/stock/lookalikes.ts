import { dayOfDate } from '#contracts';
import { itemAt, lookAlike, type Run } from '#timetable';
import { remember } from './remember.js';

type Mark = string | number;

/** Runs that look alike share one of these, and their service dates are a day apart at most. */
function marksOf({ trainNumber, stops }: Run): Mark[] {
  return [trainNumber, itemAt(stops, 0).departsAt];
}

/** Finds the runs that may be the same physical train as a given one. */
export class Lookalikes {
  /** By mark, then service day, then id. */
  private readonly runs = new Map<Mark, Map<number, Map<string, Run>>>();

  add(run: Run): void {
    for (const mark of marksOf(run)) {
      const days = remember(this.runs, mark, () => new Map());
      remember(days, dayOfDate(run.serviceDate), () => new Map()).set(run.id, run);
    }
  }

  remove(run: Run): void {
    const day = dayOfDate(run.serviceDate);
    for (const mark of marksOf(run)) {
      const days = this.runs.get(mark);
      days?.get(day)?.delete(run.id);
      if (days?.get(day)?.size === 0) days.delete(day);
      if (days?.size === 0) this.runs.delete(mark);
    }
  }

  /** An id may come twice. */
  idsLike(run: Run): string[] {
    const found: string[] = [];
    for (const mark of marksOf(run)) {
      const days = this.runs.get(mark);
      if (!days) continue;
      const ownDay = dayOfDate(run.serviceDate);
      for (let day = ownDay - 1; day <= ownDay + 1; day++) {
        for (const other of days.get(day)?.values() ?? []) {
          if (lookAlike(run, other)) found.push(other.id);
        }
      }
    }
    return found;
  }
}
