import { itemAt } from '#timetable';

/** How long each named piece of work took, each time that it was done. */
export class Timings {
  private readonly taken = new Map<string, number[]>();

  async time<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.taken.set(name, [...(this.taken.get(name) ?? []), performance.now() - start]);
    return result;
  }

  get names(): string[] {
    return [...this.taken.keys()];
  }

  medianMs(name: string): number {
    const times = (this.taken.get(name) ?? []).sort((one, other) => one - other);
    return itemAt(times, times.length >> 1);
  }
}
