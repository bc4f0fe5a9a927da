import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { Metrics } from '#platform';
import { Stock } from '../stock/stock.js';
import { isSale } from './command.js';
import type { Request } from './request.js';
import { TokenBucket } from './token-bucket.js';

/** Does for sales what comes before the lock: their tokens, and their calls to other services. */
@Injectable()
export class Admitter {
  private readonly admissions: Counter;

  constructor(
    private readonly stock: Stock,
    private readonly bucket: TokenBucket,
    metrics: Metrics,
  ) {
    this.admissions = metrics.counter(
      'sales_on_lock_total',
      'Sales that got tokens, and so went for a lock',
    );
  }

  /** Leaves each request screened: admitted, or bound for a refusal or a later batch. */
  async screen(requests: readonly Request[]): Promise<void> {
    const shelf = this.stock.shelf();
    const hopeful = requests.flatMap((request) => {
      const { command, admitted, screened } = request;
      if (admitted || screened || !isSale(command)) return [];
      const demands = command.demands(shelf);
      return demands ? { request, sale: command, demands } : [];
    });
    const granted = await this.bucket.take(hopeful.map(({ demands }) => demands));
    const admitted = hopeful.filter(({ request, demands }, index) => {
      if (granted[index]) request.tokens = demands;
      return (request.admitted = granted[index] === true || request.isOverdue);
    });
    this.admissions.inc(admitted.length);
    await Promise.all(admitted.flatMap(({ sale }) => sale.prepare?.() ?? []));
    for (const request of requests) request.screened = true;
  }

  /** Tokens that bought nothing go back, and one who is put off must ask for them again. */
  dismiss(request: Request): void {
    this.bucket.giveBack(request.tokens);
    request.tokens = [];
    request.admitted = !isSale(request.command);
  }
}
