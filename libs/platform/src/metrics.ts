import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { SECOND } from '#contracts';

export type Reading = [labels: Record<string, string>, value: number];

export const SECONDS_BUCKETS = [0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

const READING_TIMEOUT_MS = 2 * SECOND;

/** A registry for each service, since standalone runs them all in one process. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();

  counter(name: string, help: string, labelNames: string[] = []): Counter {
    return new Counter({ ...this.named(name, help), labelNames });
  }

  histogram(name: string, help: string, buckets: number[], labelNames: string[] = []): Histogram {
    return new Histogram({ ...this.named(name, help), buckets, labelNames });
  }

  /** Read at each scrape. One that fails or stalls has no value, and the others are still served. */
  gauge(
    name: string,
    help: string,
    labelNames: string[],
    read: () => Reading[] | Promise<Reading[]>,
  ): void {
    new Gauge({
      ...this.named(name, help),
      labelNames,
      aggregator: 'max',
      async collect() {
        const givenUp = sleep(READING_TIMEOUT_MS, [], { ref: false });
        const readings = await Promise.race([read(), givenUp]).catch(() => []);
        this.reset();
        for (const [labels, value] of readings) this.set(labels, value);
      },
    });
  }

  private named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `railhead_${name}`, help, registers: [this.registry] };
  }
}
