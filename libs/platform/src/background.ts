import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { MINUTE } from '#contracts';
import { Log } from './log.js';

/** Runs a service's recurring work, and lets it finish before the service stops. */
@Injectable()
export class Background {
  private readonly stopping = new AbortController();
  private readonly loops: Promise<void>[] = [];

  constructor(private readonly log: Log) {
    setMaxListeners(0, this.stopping.signal);
  }

  /** Runs `task` after each pause, and again at once while it answers that more is waiting. */
  every(pauseMs: number, purpose: string, task: () => unknown): void {
    this.loops.push(this.loop(pauseMs, purpose, task));
  }

  /** Like `every`, after one attempt at once. If that fails, the next attempt says why. */
  async nowAndEvery(pauseMs: number, purpose: string, task: () => Promise<unknown>): Promise<void> {
    await task().catch(() => undefined);
    this.every(pauseMs, purpose, task);
  }

  /** Like `every`, each minute and first at once, for a task that forgets what is old. */
  prune(what: string, task: () => unknown): void {
    this.loops.push(this.loop(MINUTE, `forget ${what}`, task, true));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops);
  }

  private async loop(
    pauseMs: number,
    purpose: string,
    task: () => unknown,
    atOnce = false,
  ): Promise<void> {
    const { signal } = this.stopping;
    let failing = false;
    let moreWaiting = atOnce;
    for (;;) {
      await sleep(moreWaiting ? 0 : pauseMs, undefined, { signal }).catch(() => undefined);
      if (signal.aborted) return;
      try {
        moreWaiting = (await task()) === true;
        failing = false;
      } catch (error) {
        // One line for an outage, not one for each attempt.
        if (!failing) this.log.warn(`Could not ${purpose}; retrying`, error);
        failing = true;
        moreWaiting = false;
      }
    }
  }
}
