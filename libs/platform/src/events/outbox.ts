import { Inject, Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import type { ServiceName, Topic } from '#contracts';
import { Clock } from '../clock.js';
import type { Transaction } from '../database/database.js';
import { rows, table } from '../database/fragments.js';
import { idAt } from '../ids.js';
import { joinBytes, jsonBytes } from '../json-bytes.js';
import { SERVICE_NAME } from '../service/service-name.js';
import { LEASE_MS, OutboxRelay, type Parcel } from './outbox-relay.js';

export interface Outgoing {
  topic: string;
  message: Buffer;
  /** The event waits in the outbox until then. */
  dueAt?: number;
}

export function outgoing<Event extends object>(
  topic: Topic<Event>,
  event: Event,
  dueAt?: number,
): Outgoing {
  return { topic: topic.name, message: jsonBytes(event), dueAt };
}

interface StagedEvents {
  /** To run with the change that the events announce, as one of its `WITH` clauses. */
  insert: Sql;
  /** To call once that has committed. If it is never called, the events leave a little later. */
  send: () => void;
}

/** The only way for an event to leave a service: stored with the change that it announces. */
@Injectable()
export class Outbox {
  constructor(
    @Inject(SERVICE_NAME) private readonly service: ServiceName,
    private readonly relay: OutboxRelay,
    private readonly clock: Clock,
  ) {}

  async add(transaction: Transaction, events: readonly Outgoing[]): Promise<void> {
    if (events.length === 0) return;
    const staged = this.stage(events);
    await transaction.query(staged.insert);
    transaction.afterCommit(staged.send);
  }

  /** For a write that is one statement, and so needs no transaction. */
  stage(events: readonly Outgoing[]): StagedEvents {
    if (events.length === 0) return { insert: sql`SELECT`, send: () => undefined };
    const now = this.clock.now();
    const parcels = pack(events, now);
    // What is due now is stored already leased to this process, which sends it from memory.
    const leasedUntil = now + LEASE_MS;
    const stored = parcels.map(({ id, topic, dueAt = leasedUntil, messages }) => ({
      id,
      topic,
      dueAt: new Date(dueAt).toISOString(),
      lines: joinBytes(messages, '\n'),
    }));
    return {
      insert: sql`
        INSERT INTO ${table(this.service, 'outbox')} (id, topic, due_at, messages)
        SELECT * FROM ${rows(stored, 'parcel (id uuid, topic text, "dueAt" timestamptz, lines utf8)')}`,
      send: () => this.relay.offer(parcels.filter(({ dueAt }) => dueAt === undefined)),
    };
  }
}

function pack(events: readonly Outgoing[], now: number): (Parcel & { dueAt?: number })[] {
  const parcels = new Map<string, Parcel & { dueAt?: number }>();
  for (const { topic, message, dueAt } of events) {
    const key = `${topic} ${dueAt ?? 'now'}`;
    const parcel = parcels.get(key);
    if (parcel) parcel.messages.push(message);
    // The id tells when the parcel first fell due, which is how the outbox's age is known.
    else parcels.set(key, { id: idAt(dueAt ?? now), topic, dueAt, messages: [message] });
  }
  return [...parcels.values()];
}
