import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { SECOND } from '#contracts';
import { Background, Clock, Database, sql } from '#platform';
import type { Draft } from '../state/draft.js';
import { Orders } from '../store/orders.js';

const BATCH_SIZE = 200;

export function useArrivedTickets(draft: Draft): void {
  const arrived = draft.order.tickets.filter(
    ({ status, arrivesAt }) => status === 'paid' && Date.parse(arrivesAt) <= draft.now,
  );
  for (const ticket of arrived) draft.moveTicket(ticket, 'used');
  draft.followTickets();
}

/** Marks tickets used as their trains arrive. An order completes with its last. */
@Injectable()
export class Arrivals implements OnApplicationBootstrap {
  constructor(
    private readonly orders: Orders,
    private readonly database: Database,
    private readonly background: Background,
    private readonly clock: Clock,
  ) {}

  onApplicationBootstrap(): void {
    this.background.every(SECOND, 'complete orders', () => this.complete());
  }

  private async complete(): Promise<boolean> {
    const due = await this.database.query<{ id: string }>(sql`
      SELECT id FROM "order".orders WHERE next_arrival <= ${this.clock.date()}
      ORDER BY next_arrival LIMIT ${BATCH_SIZE}`);
    await Promise.all(due.map(({ id }) => this.orders.update(id, useArrivedTickets)));
    return due.length === BATCH_SIZE;
  }
}
