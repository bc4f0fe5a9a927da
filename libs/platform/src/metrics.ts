import { Injectable } from '@nestjs/common';
import { Counter, Histogram, Registry } from 'prom-client';

/** A registry for each service, since standalone runs them all in one process. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();

  counter(name: string, help: string, labelNames: string[] = []): Counter {
    return new Counter({ name: `railhead_${name}`, help, labelNames, registers: [this.registry] });
  }

  histogram(name: string, help: string, buckets: number[]): Histogram {
    return new Histogram({ name: `railhead_${name}`, help, buckets, registers: [this.registry] });
  }
}
