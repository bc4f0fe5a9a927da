import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { SECOND, type Cause, type Problem } from '#contracts';
import { problemOf } from '../http/problem-of.js';
import { Log } from '../log.js';
import { Metrics } from '../metrics.js';
import { LogDigest } from './log-digest.js';
import { Tracing, type Step } from './tracing.js';

/** A request in hand. */
export interface Visit {
  /** The method and the URL's pattern. The URL itself may hold a secret, and is never logged. */
  readonly route: string;
  /** To hand on. Calls that a service makes of its own accord have none. */
  readonly cause: Cause | undefined;
  readonly step: Step | undefined;
  readonly startedAt: number;
}

const SLOW_MS = SECOND;

/** Decides what is logged, counted and traced of each request, whether alone or in a bundle. */
@Injectable()
export class RequestLog {
  private readonly problems: Counter;

  constructor(
    private readonly log: Log,
    private readonly digest: LogDigest,
    private readonly tracing: Tracing,
    metrics: Metrics,
  ) {
    this.problems = metrics.counter('problems_total', 'Refusals and faults, by code', ['code']);
  }

  begin(route: string, cause: Cause | undefined): Visit {
    const step = cause && this.tracing.tracer?.serve(route, cause);
    return { route, cause: step?.cause ?? cause, step, startedAt: performance.now() };
  }

  /** The problem that answers an error. One that is our fault is logged with its stack. */
  report(error: unknown, visit: Visit | undefined): Problem {
    const problem = problemOf(error);
    this.problems.inc({ code: problem.code });
    if (problem !== error && problem.code === 'internal_error') {
      const fields = { route: visit?.route, requestId: visit?.cause?.requestId };
      this.log.error('A request failed', error, fields);
    }
    return problem;
  }

  /** Answers how many milliseconds the request took. */
  end({ route, cause, step, startedAt }: Visit, status: number): number {
    const elapsedMs = performance.now() - startedAt;
    const requestId = cause?.requestId;
    step?.end(status);
    if (status >= 500) {
      this.digest.add({ message: 'Failed', route, status }, requestId, elapsedMs);
    } else if (cause && elapsedMs >= SLOW_MS) {
      this.digest.add({ message: 'Answered slowly', route, status }, requestId, elapsedMs);
    } else if (cause && !route.startsWith('GET')) {
      this.digest.add({ message: 'Answered', route, status }, requestId, elapsedMs);
    }
    if (cause) this.log.debug('Request', { route, status, ms: Math.round(elapsedMs), requestId });
    return elapsedMs;
  }
}
