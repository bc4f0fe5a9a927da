import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#contracts';

/** Clients go in bursts, so that they race each other even at a modest rate. */
const BURST_MS = 500;
const IDLING_PER_SECOND = 24;
const USUAL_CALL_MS = 60;

/** Thrown at a client to end it. */
export class Stopped extends Error {}

/** Keeps all the clients together to a rate of operations. */
export class Pacer {
  isStopped = false;
  /** After so many operations, the clients only idle. */
  quota = Infinity;
  private released = 0;
  private readonly waiting: (() => void)[] = [];
  private readonly timer = setInterval(() => {
    const perSecond = this.released < this.quota ? this.perSecond : IDLING_PER_SECOND;
    this.release(Math.round((perSecond * BURST_MS) / SECOND));
  }, BURST_MS);

  constructor(private readonly perSecond: number) {}

  async turn(): Promise<void> {
    if (!this.isStopped) await new Promise<void>((resolve) => this.waiting.push(resolve));
    if (this.isStopped) throw new Stopped();
    this.released += 1;
  }

  /** Resolves at some point in the next burst, while its calls are under way. */
  async burst(): Promise<void> {
    await new Promise<void>((resolve) => this.waiting.unshift(resolve));
    await sleep(randomInt(USUAL_CALL_MS));
  }

  stop(): void {
    this.isStopped = true;
    clearInterval(this.timer);
    this.release(Infinity);
  }

  private release(count: number): void {
    for (const resolve of this.waiting.splice(0, count)) resolve();
  }
}
