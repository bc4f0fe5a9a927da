import { renameSync, writeFileSync } from 'node:fs';

/** The clock of the system under test. It keeps running after it is set. */
export class TestClock {
  readonly variables: Record<string, string>;
  private offset = 0;

  constructor(private readonly file: string) {
    const preload = new URL('../../dist/testkit/shifted-clock.js', import.meta.url).href;
    this.variables = { TEST_CLOCK_FILE: file, NODE_OPTIONS: `--import=${preload}` };
  }

  now(): number {
    return Date.now() + this.offset;
  }

  set(instant: string | number): void {
    this.offset = new Date(instant).getTime() - Date.now();
    writeFileSync(`${this.file}.new`, String(this.offset));
    renameSync(`${this.file}.new`, this.file);
  }

  advance(milliseconds: number): void {
    this.set(this.now() + milliseconds);
  }
}
