import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Counter, Histogram } from 'prom-client';
import { Problem, SECOND } from '#contracts';
import { Metrics, orRefuse, SECONDS_BUCKETS } from '#platform';
import { Stock } from '../stock/stock.js';
import { isSale, NOT_YET, type Command, type Demand } from './command.js';
import { Committer, type Request } from './committer.js';
import { PoolLocks } from './pool-locks.js';
import { TokenBucket } from './token-bucket.js';

interface Queued extends Request {
  readonly queuedAt: number;
  readonly answer: (outcome: unknown) => void;
  tokens: Demand[];
}

const MAX_WAITING_SALES = 10_000;
const MAX_BATCH_SIZE = 1000;
/** Tokens and locks only save work, so a request that has waited this long goes on without. */
const PATIENCE_MS = 3 * SECOND;
const STALLED_PAUSE_MS = 2;

/**
 * The one queue of this process through which pools change. Everything waiting is taken as one
 * batch, so batches grow with load and a lone request waits for no timer.
 */
@Injectable()
export class Writer {
  private queue: Queued[] = [];
  private draining = false;
  private readonly admissions: Counter;
  private readonly batchSizes: Histogram;
  private readonly waits: Histogram;

  constructor(
    private readonly stock: Stock,
    private readonly bucket: TokenBucket,
    private readonly locks: PoolLocks,
    private readonly committer: Committer,
    metrics: Metrics,
  ) {
    this.admissions = metrics.counter(
      'sales_on_lock_total',
      'Sales that got tokens, and so went for a lock',
    );
    this.batchSizes = metrics.histogram('batch_size', 'Requests in a batch', [1, 4, 16, 64, 256]);
    this.waits = metrics.histogram(
      'queue_wait_seconds',
      "How long a batch's oldest request waited for its turn and its lock",
      SECONDS_BUCKETS,
    );
  }

  /** Answers once the outcome is durable. A refusal is returned; a fault is thrown. */
  submit<Result>(command: Command<Result>): Promise<Result | Problem> {
    const admitted = !isSale(command);
    if (!admitted && this.queue.length >= MAX_WAITING_SALES) {
      return Promise.resolve(new Problem('overloaded'));
    }
    return new Promise((resolve, reject) => {
      const answer = (outcome: unknown): void => {
        if (outcome instanceof Error && !(outcome instanceof Problem)) reject(outcome);
        else resolve(outcome as Result | Problem);
      };
      const queuedAt = performance.now();
      this.queue.push({ command, admitted, outcome: NOT_YET, tokens: [], queuedAt, answer });
      if (!this.draining) void this.drain();
    });
  }

  /** For commands that nobody waits on an answer from: a refusal is thrown too. */
  async submitAll(commands: readonly Command<unknown>[]): Promise<void> {
    const outcomes = await Promise.all(commands.map((command) => this.submit(command)));
    outcomes.forEach(orRefuse);
  }

  private async drain(): Promise<void> {
    this.draining = true;
    while (this.queue.length > 0) {
      await nextTurn();
      const batch = this.queue.splice(0, MAX_BATCH_SIZE);
      await this.process(batch).catch((error: unknown) => {
        for (const request of batch) request.outcome = error;
      });
      const waiting = this.answer(batch);
      this.queue = waiting.concat(this.queue);
      if (waiting.length === batch.length) await sleep(STALLED_PAUSE_MS);
    }
    this.draining = false;
  }

  private async process(batch: Queued[]): Promise<void> {
    const overdueBefore = performance.now() - PATIENCE_MS;
    await this.admit(
      batch.filter(({ admitted }) => !admitted),
      overdueBefore,
    );
    const lease = await this.locks.take(
      batch.flatMap(({ admitted, command }) => (admitted ? command.pools : [])),
    );
    try {
      const ready = batch.filter(
        ({ admitted, command, queuedAt }) =>
          !admitted || lease.covers(command.pools) || queuedAt < overdueBefore,
      );
      if (!ready[0]) return;
      this.waits.observe((performance.now() - ready[0].queuedAt) / SECOND);
      this.batchSizes.observe(ready.length);
      await this.committer.commit(ready);
      for (const request of ready) if (!request.tookSeats) this.dismiss(request);
    } finally {
      lease.release();
    }
  }

  private async admit(requests: Queued[], overdueBefore: number): Promise<void> {
    const shelf = this.stock.shelf();
    const hopeful = requests.flatMap((request) => {
      const demands = isSale(request.command) && request.command.demands(shelf);
      return demands ? { request, sale: request.command, demands } : [];
    });
    const granted = await this.bucket.take(hopeful.map(({ demands }) => demands));
    const preparations: Promise<void>[] = [];
    hopeful.forEach(({ request, sale, demands }, index) => {
      if (granted[index]) request.tokens = demands;
      else if (request.queuedAt >= overdueBefore) return;
      request.admitted = true;
      this.admissions.inc();
      if (sale.prepare) preparations.push(sale.prepare());
    });
    await Promise.all(preparations);
  }

  /** Tokens that bought nothing go back, and one who is put off must ask for them again. */
  private dismiss(request: Queued): void {
    this.bucket.giveBack(request.tokens);
    request.tokens = [];
    request.admitted = !isSale(request.command);
  }

  /** Returns the requests that keep their place for the next batch. */
  private answer(batch: Queued[]): Queued[] {
    for (const request of batch) {
      if (request.outcome !== NOT_YET) request.answer(request.outcome);
    }
    return batch.filter(({ outcome }) => outcome === NOT_YET);
  }
}
