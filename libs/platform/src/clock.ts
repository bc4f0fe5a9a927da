import { Injectable } from '@nestjs/common';

/** The one source of the time of day. SQL never calls now(): it is given this. */
@Injectable()
export class Clock {
  now(): number {
    return Date.now();
  }

  date(): Date {
    return new Date(this.now());
  }
}
