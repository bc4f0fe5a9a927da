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

/** Finds the runs that may be the same physical train as a given one. */
export class Lookalikes {
  private readonly idsByMark = new Map<string, string[]>();

  constructor(runs: Iterable<Run> = []) {
    for (const run of runs) this.add(run);
  }

  add(run: Run): void {
    for (const mark of marksOf(run)) {
      const ids = remember(this.idsByMark, mark, () => []);
      if (!ids.includes(run.id)) ids.push(run.id);
    }
  }

  remove(run: Run): void {
    for (const mark of marksOf(run)) {
      const others = this.idsByMark.get(mark)?.filter((id) => id !== run.id) ?? [];
      if (others.length > 0) this.idsByMark.set(mark, others);
      else this.idsByMark.delete(mark);
    }
  }

  /** An id may come twice. */
  idsLike(run: Run): string[] {
    const found: string[] = [];
    for (const mark of marksOf(run)) {
      for (const id of this.idsByMark.get(mark) ?? []) if (id !== run.id) found.push(id);
    }
    return found;
  }
}
