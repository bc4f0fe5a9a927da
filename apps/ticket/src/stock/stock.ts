import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { MINUTE } from '#contracts';
import type { Product } from '#fares';
import { Background, Clock, Database, sql } from '#platform';
import { isDisplaced, type Run } from '#timetable';
import { CatalogStore } from '../catalog/catalog-store.js';
import type { Catalog } from '../catalog/catalog.js';
import { Facts } from './facts.js';
import { Lookalikes } from './lookalikes.js';
import type { SearchShelf } from './offer.js';
import { RunStock, type PoolKey } from './run-stock.js';
import { askForStock, stockFound } from './stock-reading.js';

const POLL_MS = 200;
const RUNS_PER_READ = 500;

/** This replica's copy of every run that has sold something and not yet arrived. */
@Injectable()
export class Stock implements OnApplicationBootstrap {
  private readonly stored = new Map<string, RunStock>();
  private readonly lookalikes = new Lookalikes();
  private readonly unsold = new WeakMap<Run, RunStock>();
  /** The oldest transaction that the last poll may not have seen. */
  private horizon = '0';

  constructor(
    private readonly database: Database,
    private readonly catalogs: CatalogStore,
    private readonly background: Background,
    private readonly clock: Clock,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    // Or a new catalog could sell the twin of a run that another replica has only just pinned.
    this.catalogs.beforeUse = () => this.poll();
    await this.poll();
    this.background.every(POLL_MS, 'refresh the stock', () => this.poll());
    this.background.every(MINUTE, 'forget arrived runs', () => this.forgetArrived());
  }

  /** What is on sale as this replica last saw it, without any I/O. */
  shelf(): SearchShelf {
    const catalog = this.catalogs.current;
    return {
      catalog,
      now: this.clock.now(),
      stockOf: (runId) => this.find(catalog, runId),
      stockFor: (run) => this.stored.get(run.id) ?? this.passingStock(catalog, run),
      soldTwinOf: (run) => this.soldTwinOf(catalog, run),
    };
  }

  /** Without those that have arrived, which reading one brings back for a while. */
  *storedRuns(): Iterable<RunStock> {
    const now = this.clock.now();
    for (const stock of this.stored.values()) if (stock.endsAt >= now) yield stock;
  }

  /** Reads these runs as they are now, with whatever else has been asked of `facts`. */
  async read(
    runIds: Iterable<string>,
    facts = new Facts(this.database),
  ): Promise<Map<string, RunStock>> {
    const catalog = this.catalogs.current;
    const known = new Map([...runIds].map((id) => [id, this.find(catalog, id)]));
    for (const [id, stock] of known) askForStock(facts, id, stock);
    await facts.read();
    const found = new Map<string, RunStock>();
    for (const [id, before] of known) {
      const stock = stockFound(facts, id, before);
      if (stock) found.set(id, stock);
      if (stock && stock !== before) this.adopt(stock);
    }
    return found;
  }

  /** Takes in a version that the database is known to have held. */
  adopt(stock: RunStock): void {
    const before = this.stored.get(stock.run.id);
    const merged = before?.mergedWith(stock) ?? stock;
    this.stored.set(stock.run.id, merged);
    if (merged.run === before?.run) return;
    if (before) this.lookalikes.remove(before.run);
    this.lookalikes.add(merged.run);
  }

  private soldTwinOf({ timetable }: Catalog, run: Run): Run | undefined {
    for (const id of this.lookalikes.idsLike(run)) {
      const sold = this.stored.get(id);
      if (!sold || sold.state.status === 'cancelled' || sold.endsAt < this.clock.now()) continue;
      if (isDisplaced(sold.run, timetable.run(id))) return sold.run;
    }
    return undefined;
  }

  private find(catalog: Catalog, runId: string): RunStock | undefined {
    const stored = this.stored.get(runId);
    if (stored) return stored;
    const run = catalog.timetable.run(runId);
    if (!run) return undefined;
    let stock = this.unsold.get(run);
    if (!stock) {
      const product = catalog.products.forTrain(run);
      if ('refusal' in product) return undefined;
      stock = unsoldStock(run, product);
      this.unsold.set(run, stock);
    }
    return stock;
  }

  /** Kept only if it has quotas, which are slow to lay out. */
  private passingStock(catalog: Catalog, run: Run): RunStock | undefined {
    const product = catalog.products.forTrain(run);
    if ('refusal' in product) return undefined;
    return product.quotas.length > 0 ? this.find(catalog, run.id) : unsoldStock(run, product);
  }

  /** Every change to a run also writes its pools, so they are all that needs watching. */
  private async poll(): Promise<void> {
    const [result] = await this.database.query<{
      horizon: string;
      pools: (PoolKey & { version: number })[] | null;
    }>(sql`
      SELECT pg_snapshot_xmin(pg_current_snapshot())::text AS horizon, (
        SELECT json_agg(json_build_object('runId', run_id, 'seatClass', seat_class, 'version', pools.version))
        FROM ticket.pools JOIN ticket.runs ON runs.id = run_id
        WHERE written_in >= ${this.horizon}::xid8 AND ends_at > ${this.clock.date()}) AS pools`);
    const behind = (result?.pools ?? []).filter(
      ({ runId, seatClass, version }) =>
        version > (this.stored.get(runId)?.pools.get(seatClass)?.version ?? 0),
    );
    const runIds = [...new Set(behind.map(({ runId }) => runId))];
    while (runIds.length > 0) await this.read(runIds.splice(0, RUNS_PER_READ));
    this.horizon = result?.horizon ?? this.horizon;
  }

  private forgetArrived(): void {
    const now = this.clock.now();
    for (const [runId, stock] of this.stored) {
      if (stock.endsAt >= now) continue;
      this.stored.delete(runId);
      this.lookalikes.remove(stock.run);
    }
  }
}

function unsoldStock(run: Run, { formation }: Product): RunStock {
  return new RunStock({ version: 0, status: 'open', run, formation });
}
