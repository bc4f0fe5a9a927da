import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Histogram } from 'prom-client';
import { Problem, SECOND } from '#contracts';
import { Batcher, Metrics, orRefuse, SECONDS_BUCKETS } from '#platform';
import { Admitter } from './admitter.js';
import { isSale, NOT_YET, type Command } from './command.js';
import { Committer } from './committer.js';
import { PoolLocks } from './pool-locks.js';
import { Request } from './request.js';

const MAX_WAITING_SALES = 10_000;
const MAX_BATCH_SIZE = 1000;
const STALLED_PAUSE_MS = 2;

/**
 * The one queue of this process through which pools change. Everything waiting is taken as one
 * batch, so batches grow with load and a lone request waits for no timer.
 */
@Injectable()
export class Writer {
  /** Screened while an earlier batch is written, and in order, on their way to the queue. */
  private readonly arrivals = new Batcher((requests: Request[]) => this.enqueue(requests));
  private queue: Request[] = [];
  private draining = false;
  private readonly batchSizes: Histogram;
  private readonly waits: Histogram;

  constructor(
    private readonly admitter: Admitter,
    private readonly locks: PoolLocks,
    private readonly committer: Committer,
    metrics: Metrics,
  ) {
    this.batchSizes = metrics.histogram('batch_size', 'Requests in a batch', [1, 4, 16, 64, 256]);
    this.waits = metrics.histogram(
      'queue_wait_seconds',
      "How long a batch's oldest request waited for its turn and its lock",
      SECONDS_BUCKETS,
    );
  }

  /** Answers once the outcome is durable. A refusal is returned; a fault is thrown. */
  submit<Result>(command: Command<Result>): Promise<Result | Problem> {
    if (isSale(command) && this.arrivals.size + this.queue.length >= MAX_WAITING_SALES) {
      return Promise.resolve(new Problem('overloaded'));
    }
    return new Promise((resolve, reject) => {
      const answer = (outcome: unknown): void => {
        if (outcome instanceof Error && !(outcome instanceof Problem)) reject(outcome);
        else resolve(outcome as Result | Problem);
      };
      void this.arrivals.add(new Request(command, answer));
    });
  }

  /** For commands that nobody waits on an answer from: a refusal is thrown too. */
  async submitAll(commands: readonly Command<unknown>[]): Promise<void> {
    const outcomes = await Promise.all(commands.map((command) => this.submit(command)));
    outcomes.forEach(orRefuse);
  }

  private async enqueue(requests: Request[]): Promise<never[]> {
    // They must not take the tokens of one who was put off. Their batch then screens them, and
    // meets any fault again.
    if (this.queue.every(({ screened }) => screened)) {
      await this.admitter.screen(requests).catch(() => undefined);
    }
    this.queue.push(...requests);
    if (!this.draining) void this.drain();
    return [];
  }

  private async drain(): Promise<void> {
    this.draining = true;
    while (this.queue.length > 0) {
      const batch = this.queue.splice(0, MAX_BATCH_SIZE);
      await this.process(batch).catch((error: unknown) => {
        for (const request of batch) request.outcome = error;
      });
      const waiting = answerDecided(batch);
      this.queue = waiting.concat(this.queue);
      if (waiting.length === batch.length) await sleep(STALLED_PAUSE_MS);
    }
    this.draining = false;
  }

  private async process(batch: Request[]): Promise<void> {
    await this.admitter.screen(batch);
    const lease = await this.locks.take(
      batch.flatMap(({ admitted, command }) => (admitted ? command.pools : [])),
    );
    try {
      const ready = batch.filter(
        (request) => !request.admitted || lease.covers(request.command.pools) || request.isOverdue,
      );
      if (!ready[0]) return;
      this.waits.observe((performance.now() - ready[0].queuedAt) / SECOND);
      this.batchSizes.observe(ready.length);
      await this.committer.commit(ready);
      for (const request of ready) if (!request.tookSeats) this.admitter.dismiss(request);
    } finally {
      lease.release();
    }
  }
}

/** Returns the requests that keep their place for the next batch. */
function answerDecided(batch: Request[]): Request[] {
  for (const request of batch) {
    if (request.outcome === NOT_YET) request.screened = false;
    else request.answer(request.outcome);
  }
  return batch.filter(({ outcome }) => outcome === NOT_YET);
}
