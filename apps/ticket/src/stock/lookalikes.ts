import { itemAt, type Run } from '#timetable';
import { remember } from './remember.js';

const marks = new WeakMap<Run, string[]>();

/** What a train keeps when a feed gives it a new run id: its number, or else its path and time. */
function marksOf(run: Run): string[] {
  return remember(marks, run, () => {
    const { serviceDate, trainNumber, stops } = run;
    const [first, last] = [itemAt(stops, 0), itemAt(stops, stops.length - 1)];
    return [
      `${serviceDate} ${trainNumber}`,
      `${serviceDate} ${first.code} ${first.departsAt} ${last.code}`,
    ];
  });
}

/** Two runs that are never under way together can't put two passengers in one seat. */
function overlap(one: Run, other: Run): boolean {
  const startsBy = ({ stops }: Run, { stops: others }: Run): boolean =>
    itemAt(stops, 0).departsAt <= itemAt(others, others.length - 1).arrivesAt;
  return startsBy(one, other) && startsBy(other, one);
}

/** Finds the runs that may be the same physical train as a given one. */
export class Lookalikes {
  private readonly runsByMark = new Map<string, Map<string, Run>>();

  constructor(runs: Iterable<Run> = []) {
    for (const run of runs) this.add(run);
  }

  add(run: Run): void {
    for (const mark of marksOf(run))
      remember(this.runsByMark, mark, () => new Map()).set(run.id, run);
  }

  remove(run: Run): void {
    for (const mark of marksOf(run)) {
      const runs = this.runsByMark.get(mark);
      runs?.delete(run.id);
      if (runs?.size === 0) this.runsByMark.delete(mark);
    }
  }

  /** An id may come twice. */
  idsLike(run: Run): string[] {
    const found: string[] = [];
    for (const mark of marksOf(run)) {
      for (const other of this.runsByMark.get(mark)?.values() ?? []) {
        if (other.id !== run.id && overlap(run, other)) found.push(other.id);
      }
    }
    return found;
  }
}
