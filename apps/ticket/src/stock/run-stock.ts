import type { Formation, RunStatus } from '#contracts';
import type { Product } from '#fares';
import { layoutsOf, Pool, Quotas, type Layout } from '#inventory';
import { itemAt, type Run } from '#timetable';
import { remember } from './remember.js';

export interface PoolKey {
  readonly runId: string;
  readonly seatClass: string;
}

export function poolName({ runId, seatClass }: PoolKey): string {
  return `${runId}:${seatClass}`;
}

/** A run as stored. Version 0 is a run that has sold nothing, and so is not stored. */
export interface RunState {
  readonly version: number;
  readonly status: RunStatus;
  readonly run: Run;
  readonly formation: Formation;
}

export interface PoolState {
  readonly version: number;
  readonly seats: Pool;
  /** With `catalogVersion`, this tells whether a quota has opened since. */
  readonly writtenAt: number;
  readonly catalogVersion: number;
}

const emptyPools = new WeakMap<Layout, PoolState[]>();
const quotasByRun = new WeakMap<Product, WeakMap<RunState, Map<Layout, Quotas>>>();

/** One version of a run and its pools. Only a draft changes seats, and only in its own clones. */
export class RunStock {
  constructor(
    readonly state: RunState,
    readonly pools: ReadonlyMap<string, PoolState> = new Map(),
  ) {}

  get run(): Run {
    return this.state.run;
  }

  get endsAt(): number {
    return itemAt(this.run.stops, this.run.stops.length - 1).arrivesAt;
  }

  get layouts(): ReadonlyMap<string, Layout> {
    return layoutsOf(this.state.formation);
  }

  get poolKeys(): PoolKey[] {
    return [...this.layouts.keys()].map((seatClass) => ({ runId: this.run.id, seatClass }));
  }

  pool(seatClass: string): PoolState {
    return (
      this.pools.get(seatClass) ?? emptyPool(this.layout(seatClass), this.run.stops.length - 1)
    );
  }

  layout(seatClass: string): Layout {
    const layout = this.layouts.get(seatClass);
    if (!layout) throw new Error(`${this.run.id} has no class ${seatClass}`);
    return layout;
  }

  /** Quotas come from today's operator file, even where the carriages are pinned. */
  quotas(product: Product, seatClass: string): Quotas {
    const layout = this.layout(seatClass);
    const ofProduct = remember(quotasByRun, product, () => new WeakMap());
    return remember(
      remember(ofProduct, this.state, () => new Map()),
      layout,
      () => {
        const { stops } = this.run;
        return new Quotas(
          layout,
          product.quotas,
          stops.map(({ code }) => code),
          itemAt(stops, 0).departsAt,
        );
      },
    );
  }

  withState(state: RunState): RunStock {
    return new RunStock(state, this.pools);
  }

  withPool(seatClass: string, pool: PoolState): RunStock {
    return new RunStock(this.state, new Map(this.pools).set(seatClass, pool));
  }

  /** The later version of the run, and of each pool. */
  mergedWith(other: RunStock): RunStock {
    const pools = new Map(this.pools);
    for (const [seatClass, pool] of other.pools) {
      if (pool.version > (pools.get(seatClass)?.version ?? 0)) pools.set(seatClass, pool);
    }
    return new RunStock(other.state.version > this.state.version ? other.state : this.state, pools);
  }
}

function emptyPool(layout: Layout, legCount: number): PoolState {
  const byLegCount = remember(emptyPools, layout, () => []);
  return (byLegCount[legCount] ??= {
    version: 0,
    seats: Pool.empty(layout, legCount),
    writtenAt: 0,
    catalogVersion: 0,
  });
}
