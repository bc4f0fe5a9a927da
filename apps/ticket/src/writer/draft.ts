import type { Cause, Topic } from '#contracts';
import type { Legs } from '#inventory';
import { outgoing, type Outgoing, type Sql } from '#platform';
import type { Catalog } from '../catalog/catalog.js';
import type { Facts } from '../stock/facts.js';
import type { Shelf } from '../stock/offer.js';
import {
  poolName,
  type PoolKey,
  type PoolState,
  type RunState,
  type RunStock,
} from '../stock/run-stock.js';

export interface Hold extends PoolKey, Legs {
  readonly seat: number;
  /** An order, or an operator's block. */
  readonly ownerId: string;
  readonly ticketId: string | null;
}

/** Turns all of a batch's rows of one kind into the statements that store them. */
export type Write<Row> = (rows: Row[]) => Sql[];

/** Everything that a batch has decided so far. Nothing of it is real until it is stored. */
export class Draft implements Shelf {
  readonly changedRuns = new Set<string>();
  readonly changedPools = new Map<string, PoolKey>();
  /** Pools in which the waitlist may now find room. */
  readonly freedPools = new Map<string, PoolKey>();
  readonly newHolds: Hold[] = [];
  readonly releasedHolds: Hold[] = [];
  readonly writes = new Map<Write<never>, unknown[]>();
  readonly events: Outgoing[] = [];
  /** Of the command that is being decided. */
  cause: Cause | undefined;
  readonly catalog: Catalog;
  readonly now: number;
  readonly soldTwinOf: Shelf['soldTwinOf'];

  constructor(
    shelf: Shelf,
    readonly facts: Facts,
    private readonly stocks: Map<string, RunStock>,
  ) {
    this.catalog = shelf.catalog;
    this.now = shelf.now;
    this.soldTwinOf = shelf.soldTwinOf;
  }

  get isEmpty(): boolean {
    return this.changedPools.size + this.writes.size + this.events.length === 0;
  }

  stockOf(runId: string): RunStock | undefined {
    return this.stocks.get(runId);
  }

  /** For a run that is known to exist. */
  stock(runId: string): RunStock {
    const stock = this.stocks.get(runId);
    if (!stock) throw new Error(`Run ${runId} was not read`);
    return stock;
  }

  hold(hold: Hold): void {
    this.touch(hold).seats.take(hold.seat, hold);
    this.newHolds.push(hold);
  }

  release(hold: Hold): void {
    this.free(hold).seats.release(hold.seat, hold);
    this.releasedHolds.push(hold);
  }

  /** Has the waitlist look at a pool before any sale of this batch does. */
  free(key: PoolKey): PoolState {
    this.freedPools.set(poolName(key), key);
    return this.touch(key);
  }

  /** Gives a pool its next version, so that no decision made on the present one can be stored. */
  touch(key: PoolKey): PoolState {
    const { runId, seatClass } = key;
    const pool = this.stock(runId).pool(seatClass);
    const name = poolName(key);
    if (this.changedPools.has(name)) return pool;
    if (this.stock(runId).state.version === 0) this.storeRun(runId, {});
    const next = {
      version: pool.version + 1,
      seats: pool.seats.clone(),
      writtenAt: this.now,
      catalogVersion: this.catalog.version,
    };
    this.stocks.set(runId, this.stock(runId).withPool(seatClass, next));
    this.changedPools.set(name, { runId, seatClass });
    return next;
  }

  /** Writes every pool of the run too, which fences off sales decided before the change. */
  changeRun(runId: string, change: Partial<Pick<RunState, 'status' | 'run'>>): void {
    this.storeRun(runId, change);
    for (const key of this.stock(runId).poolKeys) this.free(key);
  }

  write<Row>(write: Write<Row>, row: Row): void {
    const rows = this.writes.get(write);
    if (rows) rows.push(row);
    else this.writes.set(write, [row]);
  }

  written<Row>(write: Write<Row>): readonly Row[] {
    return (this.writes.get(write) ?? []) as Row[];
  }

  emit<Event extends object>(topic: Topic<Event>, event: Event): Outgoing {
    const emitted = outgoing(topic, { ...event, cause: this.cause });
    this.events.push(emitted);
    return emitted;
  }

  private storeRun(runId: string, change: Partial<RunState>): void {
    const stock = this.stock(runId);
    const version = stock.state.version + (this.changedRuns.has(runId) ? 0 : 1);
    this.stocks.set(runId, stock.withState({ ...stock.state, ...change, version }));
    this.changedRuns.add(runId);
  }
}
