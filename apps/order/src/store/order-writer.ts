import { Injectable } from '@nestjs/common';
import { isoInZone, orderChanged, Problem, type Cause, type OrderChanged } from '#contracts';
import { Batcher, Clock, isWriteConflict, outgoing, type Outgoing } from '#platform';
import { Draft, type Decision } from '../state/draft.js';
import type { OrderState } from '../state/order-state.js';
import { OrderStore, type Revision, type StoredOrder } from './order-store.js';

export interface Command<Result = unknown> {
  orderId: string;
  decide: Decision<Result>;
  /** What to decide on if the order is not stored yet. */
  initial?: OrderState;
  /** Named in the events that it emits. */
  cause?: Cause;
}

export interface Decided<Result = unknown> {
  result: Result;
  /** Present if the order changed in a way that others can see. */
  announcement?: OrderChanged;
}

/** Undefined when the order is not stored. */
type Outcome = Decided | { error: unknown } | undefined;

const MAX_BATCH_SIZE = 500;
const MAX_ATTEMPTS = 20;

/** Makes every change to an order: read a batch, decide, write; and again if a replica came first. */
@Injectable()
export class OrderWriter {
  private readonly batcher = new Batcher(
    (commands: Command[]) => this.writeUntilWon(commands),
    MAX_BATCH_SIZE,
  );

  constructor(
    private readonly store: OrderStore,
    private readonly clock: Clock,
  ) {}

  /** Answers with nothing if the order is not stored. */
  async submit<Result>(command: Command<Result>): Promise<Decided<Result> | undefined> {
    const outcome = await this.batcher.add(command);
    if (outcome && 'error' in outcome) throw outcome.error;
    return outcome as Decided<Result> | undefined;
  }

  private async writeUntilWon(commands: Command[]): Promise<Outcome[]> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const stored = await this.store.load(commands.map(({ orderId }) => orderId));
      const batch = new Batch(stored, this.clock.now());
      const outcomes = commands.map((command) => batch.apply(command));
      try {
        await this.store.save([...batch.revisions.values()], batch.events());
        return outcomes;
      } catch (error) {
        if (!isWriteConflict(error)) throw error;
      }
    }
    throw new Problem('unavailable');
  }
}

/** Applies commands in turn. However many touch one order, it gains one version. */
class Batch {
  readonly revisions = new Map<string, Revision>();
  private readonly announcements = new Map<string, OrderChanged>();
  private readonly emitted: Outgoing[] = [];
  private readonly changedAt: string;

  constructor(
    private readonly stored: Map<string, StoredOrder>,
    private readonly now: number,
  ) {
    this.changedAt = isoInZone(now, 'UTC');
  }

  apply({ orderId, decide, initial, cause }: Command): Outcome {
    const current = this.revisions.get(orderId) ?? this.stored.get(orderId);
    const json = current?.json ?? (initial && JSON.stringify(initial));
    if (json === undefined) return undefined;
    const draft = new Draft(JSON.parse(json) as OrderState, this.now, cause);
    try {
      const result = decide(draft);
      this.keep(draft, current);
      const announcement = draft.announced ? this.announcementOf(orderId, cause) : undefined;
      return { result, announcement };
    } catch (error) {
      return { error };
    }
  }

  events(): Outgoing[] {
    const announcements = [...this.announcements.values()];
    return [...announcements.map((event) => outgoing(orderChanged, event)), ...this.emitted];
  }

  private keep({ state, events }: Draft, before: StoredOrder | undefined): void {
    this.emitted.push(...events);
    const json = JSON.stringify(state);
    if (json === before?.json) return;
    const version = (this.stored.get(state.order.id)?.version ?? 0) + 1;
    this.revisions.set(state.order.id, { version, json, state });
  }

  /** One version has one announcement, which the commands share and the last brings up to date. */
  private announcementOf(orderId: string, cause?: Cause): OrderChanged | undefined {
    const revision = this.revisions.get(orderId);
    if (!revision) return undefined;
    const { accountId, order } = revision.state;
    const latest = {
      accountId,
      version: revision.version,
      changedAt: this.changedAt,
      order,
      cause,
    };
    const announcement = Object.assign(this.announcements.get(orderId) ?? {}, latest);
    this.announcements.set(orderId, announcement);
    return announcement;
  }
}
