import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { LessThanOrEqual } from 'typeorm';
import { SECOND } from '#contracts';
import { Background, Clock, Database } from '#platform';
import type { PoolKey } from '../stock/run-stock.js';
import { Stock } from '../stock/stock.js';
import { Writer } from '../writer/writer.js';
import { hasOpenedSinceWritten } from './opened-quotas.js';
import { Lapse } from './request-commands.js';
import { POOLS_WITH_A_LINE } from './stored-lines.js';
import { WaitlistRecord } from './waitlist-request.entity.js';

const LAPSES_AT_ONCE = 500;

/** What the passing of time does to the waitlist. */
@Injectable()
export class WaitlistWatch implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly stock: Stock,
    private readonly writer: Writer,
    private readonly background: Background,
    private readonly clock: Clock,
  ) {}

  onApplicationBootstrap(): void {
    this.background.every(SECOND, 'lapse waitlist requests', () => this.lapseDue());
    this.background.every(2 * SECOND, 'attend to waitlist lines', () => this.attendToLines());
  }

  private async lapseDue(): Promise<boolean> {
    const due = await this.database.manager.find(WaitlistRecord, {
      select: { id: true },
      where: { dueAt: LessThanOrEqual(this.clock.date()) },
      take: LAPSES_AT_ONCE,
    });
    await this.writer.submitAll(due.map(({ id }) => new Lapse(id)));
    return due.length === LAPSES_AT_ONCE;
  }

  /**
   * Any batch that reads a pool whose quota has opened serves its line. This makes one when no buyer
   * does, and one after another for what is left of the line of a cancelled run.
   */
  private async attendToLines(): Promise<boolean> {
    const lines = await this.database.query<PoolKey>(POOLS_WITH_A_LINE);
    const shelf = this.stock.shelf();
    const opened = lines.filter((pool) => {
      const stock = shelf.stockOf(pool.runId);
      return stock && hasOpenedSinceWritten(shelf, stock, pool);
    });
    const stranded = lines.find(({ runId }) => shelf.stockOf(runId)?.state.status === 'cancelled');
    await this.writer.submitAll(opened.map((pool) => ({ pools: [pool], decide: () => undefined })));
    if (!stranded) return false;
    await this.writer.submit({ pools: [stranded], decide: (draft) => void draft.free(stranded) });
    return true;
  }
}
