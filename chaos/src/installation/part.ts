import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '#contracts';
import type { RunningProcess } from '#stack';
import type { Link } from './link.js';

const MAX_STARTS = 20;

/** One process of the installation: a replica, a server, or standalone Railhead. */
export class Part {
  /** How it ended, if it ever did so by itself. */
  crash: string | undefined;
  private isKilled = false;

  constructor(
    readonly name: string,
    private readonly process: RunningProcess,
    readonly link?: Link,
  ) {
    this.watch();
  }

  get pid(): number {
    return this.process.pid;
  }

  async kill(): Promise<void> {
    this.isKilled = true;
    this.link?.close();
    await this.process.kill();
  }

  /** As a supervisor would, tries again: a service refuses to start while PostgreSQL is down. */
  async restart(): Promise<void> {
    for (let start = 1; this.isKilled; start++) {
      try {
        await this.process.restart();
        this.isKilled = false;
      } catch (error) {
        if (start === MAX_STARTS) throw error;
        await sleep(2 * SECOND);
      }
    }
    this.watch();
    await this.link?.open();
  }

  private watch(): void {
    void this.process.exited.then(({ code, signal }) => {
      if (!this.isKilled) this.crash = signal ?? `status ${String(code)}`;
    });
  }
}
