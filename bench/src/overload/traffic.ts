import { accountApi, encodeCall, journeyApi } from '#contracts';
import type { Timetable } from '#timetable';
import { asHttp } from '../load/requests.js';
import { daysAhead, oneOf, randomBelow } from '../scenarios/demand.js';

export type Requests = Iterator<Buffer, undefined>;

const DIFFERENT_REQUESTS = 20_000;

/** Requests of one kind, at a steady rate. One that is turned away is sent again. */
export class Traffic {
  readonly servedMs: number[] = [];
  readonly refusedMs: number[] = [];
  /** Answers of 500 and above, other than 503. */
  faults = 0;
  private readonly again: Buffer[] = [];

  constructor(
    readonly perSecond: number,
    private readonly requests: Requests,
  ) {}

  next(): Buffer {
    const request = this.again.pop() ?? this.requests.next().value;
    if (!request) throw new Error('The benchmark ran out of buyers');
    return request;
  }

  record(request: Buffer, status: number, latencyMs: number): void {
    if (status === 503 || status === 429) {
      this.refusedMs.push(latencyMs);
      this.again.push(request);
    } else if (status >= 500) this.faults += 1;
    else this.servedMs.push(latencyMs);
  }
}

/** Each from an address of its own, so that no limit on one client helps. */
function inALoop(make: (index: number) => string): Requests {
  const requests = Array.from({ length: DIFFERENT_REQUESTS }, (_, at) => Buffer.from(make(at)));
  return (function* (): Generator<Buffer, undefined> {
    for (;;) yield* requests;
  })();
}

/** An unknown name costs a hash, as a known one does. */
export function logins(): Requests {
  return inALoop((index) =>
    asHttp(encodeCall(accountApi.logIn, { body: { login: `bench${index}`, password: 'wrong' } })),
  );
}

export function transferSearches(timetable: Timetable): Requests {
  const stops = timetable.runsOn(daysAhead(2)).flatMap((run) => run.stops);
  return inALoop(() => {
    const date = daysAhead(2 + randomBelow(14));
    const query = { from: oneOf(stops).code, to: oneOf(stops).code, date };
    return asHttp(encodeCall(journeyApi.searchJourneys, { query }));
  });
}
