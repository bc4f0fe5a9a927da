import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import { groupBy, SECOND, type ServiceName } from '#contracts';
import { Background } from '../background.js';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { table } from '../database/fragments.js';
import { SERVICE_NAME } from '../service/service-name.js';
import { Bus } from './bus.js';

export interface Parcel {
  id: string;
  topic: string;
  messages: string[];
}

/** How long a process may take to send a parcel before any replica may send it again. */
export const LEASE_MS = 5 * SECOND;
/** A send costs about the same for one event as for a hundred, so the relay lets them gather. */
const GATHER_MS = 100;
const SWEEP_MS = 500;
const MAX_PARCELS = 50;
const MAX_OFFERED = 1000;

/** Moves events from the outbox to the bus, at least once. */
@Injectable()
export class OutboxRelay implements OnApplicationBootstrap {
  private readonly outbox: Sql;
  private offered: Parcel[] = [];

  constructor(
    @Inject(SERVICE_NAME) service: ServiceName,
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly background: Background,
    private readonly clock: Clock,
  ) {
    this.outbox = table(service, 'outbox');
  }

  onApplicationBootstrap(): void {
    this.background.every(GATHER_MS, 'send events', () => this.send(this.offered.splice(0)));
    this.background.every(SWEEP_MS, 'send overdue events', () => this.sweep());
  }

  /** Spares reading back what was just written. What doesn't fit is found by the sweep. */
  offer(parcels: Parcel[]): void {
    if (this.offered.length < MAX_OFFERED) this.offered.push(...parcels);
  }

  /** Sends delayed events that have fallen due, and those whose sender failed or died. */
  private async sweep(): Promise<boolean> {
    const now = this.clock.now();
    const due = await this.database.query<{ id: string; topic: string; messages: string }>(sql`
      UPDATE ${this.outbox} SET due_at = ${new Date(now + LEASE_MS)}
      WHERE id = ANY (ARRAY(
        SELECT id FROM ${this.outbox} WHERE due_at <= ${new Date(now)}
        ORDER BY due_at LIMIT ${MAX_PARCELS} FOR UPDATE SKIP LOCKED))
      RETURNING id, topic, messages`);
    await this.send(due.map((row) => ({ ...row, messages: row.messages.split('\n') })));
    return due.length === MAX_PARCELS;
  }

  private async send(parcels: Parcel[]): Promise<void> {
    const sends = [...groupBy(parcels, ({ topic }) => topic)].map(async ([topic, ofTopic]) => {
      await this.bus.publish(
        topic,
        ofTopic.flatMap(({ messages }) => messages),
      );
      const ids = ofTopic.map(({ id }) => id);
      await this.database.query(sql`DELETE FROM ${this.outbox} WHERE id = ANY (${ids})`);
    });
    await Promise.allSettled(sends);
    await Promise.all(sends);
  }
}
