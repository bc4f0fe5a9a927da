import type { Cause, Problem } from '#contracts';
import type { Legs, Pool } from '#inventory';
import type { Facts } from '../stock/facts.js';
import type { Shelf } from '../stock/offer.js';
import type { PoolKey } from '../stock/run-stock.js';
import type { Draft } from './draft.js';

/** A command's answer when it wants to keep its place and be decided in the next batch. */
export const NOT_YET = Symbol('not yet');

/** A change that goes through the writer. */
export interface Command<Result> {
  /** The pools that it may change. Their runs are read for it, and the pools locked. */
  readonly pools: readonly PoolKey[];
  /** Runs that it only looks at. */
  readonly runIds?: readonly string[];
  /** Named in the events that it emits. */
  readonly cause?: Cause;

  /** Names the other facts that `decide` needs. */
  ask?(facts: Facts, shelf: Shelf): void;

  /**
   * Changes the draft, or refuses and leaves it alone. It is called again, on a new draft, when the
   * write loses to another replica's. `admitted` is false for a sale that got no tokens.
   */
  decide(draft: Draft, admitted: boolean): Result | Problem | typeof NOT_YET;
}

/** So many seats of a pool, on each of these legs. */
export interface Demand {
  readonly pool: PoolKey;
  readonly legs: Legs;
  readonly count: number;
  /** As this replica last saw them, to fill an empty bucket from. */
  readonly seats: Pool;
}

/** A command that competes for seats: it needs tokens, and comes after the waitlist. */
export interface Sale<Result> extends Command<Result> {
  /** Nothing if it looks hopeless on this shelf, in which case it is given no tokens. */
  demands(shelf: Shelf): Demand[] | undefined;

  /** Calls other services, once it has tokens and before any lock is taken. Never rejects. */
  prepare?(): Promise<void>;
}

export function isSale<Result>(command: Command<Result>): command is Sale<Result> {
  return 'demands' in command;
}
