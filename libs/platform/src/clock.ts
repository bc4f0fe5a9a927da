// Tests load this file ahead of the program, to shift the time. Keep it free of imports.

/** The one source of the time of day. SQL never calls now(): it is given this. */
export class Clock {
  now(): number {
    return Date.now();
  }

  date(): Date {
    return new Date(this.now());
  }
}
