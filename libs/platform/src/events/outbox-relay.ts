import { Inject, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import { groupBy, SECOND, type ServiceName } from '#contracts';
import { Background } from '../background.js';
import { Clock } from '../clock.js';
import { Database } from '../database/database.js';
import { table } from '../database/fragments.js';
import { SERVICE_NAME } from '../service/service-name.js';
import { Bus, type Position } from './bus.js';

export interface Parcel {
  id: string;
  topic: string;
  messages: Buffer[];
}

/** Parcels that the bus has, but that some service has yet to handle. */
interface Sending {
  ids: string[];
  positions: Position[];
  /** Until then its consumers are not behind. */
  expectedBy: number;
  renewAt: number;
}

/** How long a process may take to send a parcel before any replica may send it again. */
export const LEASE_MS = 5 * SECOND;
/** A send costs about the same for one event as for a hundred, so the relay lets them gather. */
const GATHER_MS = 100;
/** The lease on a parcel whose consumer is behind. Sending it again would only add to the queue. */
const RENEWAL_MS = 30 * SECOND;
const SWEEP_MS = 500;
const MAX_PARCELS = 50;
const MAX_OFFERED = 1000;

/**
 * Moves events from the outbox to the bus, at least once. A parcel is deleted only when it has been
 * handled, so a backup of the database alone has each event or else its effects.
 */
@Injectable()
export class OutboxRelay implements OnApplicationBootstrap {
  private readonly outbox: Sql;
  private offered: Parcel[] = [];
  private readonly unhandled = new Set<Sending>();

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
    this.background.every(SWEEP_MS, 'delete handled events', () => this.deleteHandled());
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
    await this.send(
      due.map((row) => ({
        ...row,
        messages: row.messages.split('\n').map((line) => Buffer.from(line)),
      })),
    );
    return due.length === MAX_PARCELS;
  }

  private async send(parcels: Parcel[]): Promise<void> {
    const sends = [...groupBy(parcels, ({ topic }) => topic)].map(async ([topic, ofTopic]) => {
      const expectedBy = this.clock.now() + LEASE_MS / 2;
      const positions = await this.bus.publish(
        topic,
        ofTopic.flatMap(({ messages }) => messages),
      );
      const ids = ofTopic.map(({ id }) => id);
      if (positions.length > 0)
        this.unhandled.add({ ids, positions, expectedBy, renewAt: expectedBy });
      else await this.delete(ids);
    });
    await Promise.allSettled(sends);
    await Promise.all(sends);
  }

  private async deleteHandled(): Promise<void> {
    if (this.unhandled.size === 0) return;
    const handled = await this.findHandled().catch((error: unknown) => {
      // The bus may come back empty, and give the same positions to other events.
      this.unhandled.clear();
      throw error;
    });
    if (handled.length > 0) await this.delete(handled.flatMap(({ ids }) => ids));
    for (const sending of handled) this.unhandled.delete(sending);
    await this.renewLeases();
  }

  /** Also forgets what the bus has lost, so that its lease lapses and it is sent again. */
  private async findHandled(): Promise<Sending[]> {
    const waiting = [...this.unhandled];
    const reached = await this.bus.reached(waiting.flatMap(({ positions }) => positions));
    // Asked second, since a consumer also passes a position whose messages are gone.
    const now = this.clock.now();
    const late = waiting.filter(({ expectedBy }) => expectedBy <= now);
    const lost = await this.bus.lost(late.flatMap(({ positions }) => positions));
    for (const sending of late) {
      if (sending.positions.some((each) => lost.has(each))) this.unhandled.delete(sending);
    }
    return waiting.filter(
      (sending) =>
        this.unhandled.has(sending) && sending.positions.every((each) => reached.has(each)),
    );
  }

  private async renewLeases(): Promise<void> {
    const now = this.clock.now();
    const lapsing = [...this.unhandled].filter(({ renewAt }) => renewAt <= now);
    if (lapsing.length === 0) return;
    await this.database.query(sql`
      UPDATE ${this.outbox} SET due_at = ${new Date(now + RENEWAL_MS)}
      WHERE id = ANY (${lapsing.flatMap(({ ids }) => ids)})`);
    for (const sending of lapsing) sending.renewAt = now + RENEWAL_MS - LEASE_MS;
  }

  private async delete(ids: string[]): Promise<void> {
    await this.database.query(sql`DELETE FROM ${this.outbox} WHERE id = ANY (${ids})`);
  }
}
