import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { LessThanOrEqual } from 'typeorm';
import { SECOND } from '#contracts';
import { Background, Clock, Database, sql } from '#platform';
import type { PoolKey } from '../stock/run-stock.js';
import { Stock } from '../stock/stock.js';
import { Writer } from '../writer/writer.js';
import { hasOpenedSinceWritten } from './opened-quotas.js';
import { Lapse } from './request-commands.js';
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
    this.background.every(2 * SECOND, 'offer opened quotas to the waitlist', () =>
      this.offerOpenedQuotas(),
    );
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

  /** Any batch that reads such a pool serves its line. This makes one when no buyer does. */
  private async offerOpenedQuotas(): Promise<void> {
    const lines = await this.database.query<PoolKey>(
      sql`SELECT DISTINCT run_id AS "runId", seat_class AS "seatClass" FROM ticket.waitlist_places`,
    );
    const shelf = this.stock.shelf();
    const pools = lines.filter((pool) => {
      const stock = shelf.stockOf(pool.runId);
      return stock && hasOpenedSinceWritten(shelf, stock, pool);
    });
    await this.writer.submitAll(pools.map((pool) => ({ pools: [pool], decide: () => undefined })));
  }
}
