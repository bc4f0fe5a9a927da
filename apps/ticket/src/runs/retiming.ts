import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { isoInZone, runRetimed, SECOND } from '#contracts';
import { Background, sql } from '#platform';
import { compareRuns } from '#timetable';
import type { Facts, Lookup } from '../stock/facts.js';
import { holdsOnRun } from '../stock/holds.js';
import type { PoolKey, RunStock } from '../stock/run-stock.js';
import { Stock } from '../stock/stock.js';
import type { Command } from '../writer/command.js';
import type { Draft } from '../writer/draft.js';
import { Writer } from '../writer/writer.js';
import { ordersOnRun } from './orders-on-run.js';
import { soldRunChanges } from './sold-run-changes.js';

const RUNS_IN_A_WRITE = 20;
const STORED = { id: 'catalog' };

const storedCatalog: Lookup<{ id: string }, { version: number }> = {
  columns: 'id text',
  query: sql`SELECT version FROM ticket.catalog`,
};

class Retime implements Command<undefined> {
  readonly pools: readonly PoolKey[];
  private readonly runId: string;

  constructor(stock: RunStock) {
    this.pools = stock.poolKeys;
    this.runId = stock.run.id;
  }

  ask(facts: Facts): void {
    facts.ask(storedCatalog, STORED);
    facts.ask(holdsOnRun, { id: this.runId });
  }

  decide(draft: Draft): undefined {
    const { runId } = this;
    // A replica that has yet to load the latest catalog would put the old times back.
    if (draft.facts.found(storedCatalog, STORED.id)[0]?.version !== draft.catalog.version) return;
    const { state } = draft.stock(runId);
    const run = draft.catalog.timetable.run(runId);
    if (!run || state.status === 'cancelled' || compareRuns(state.run, run).kind !== 'retimed')
      return;

    draft.changeRun(runId, { run });
    const { version } = draft.stock(runId).state;
    const stops = run.stops.map(({ code, arrivesAt, departsAt, timeZone, boards, alights }) => ({
      code,
      boards,
      alights,
      arrivesAt: isoInZone(arrivesAt, timeZone),
      departsAt: isoInZone(departsAt, timeZone),
    }));
    for (const orderIds of ordersOnRun(draft, runId))
      draft.emit(runRetimed, { runId, orderIds, version, stops });
  }
}

/**
 * Gives sold runs the timetable's times. It works from what differs now, not from news of an
 * import, so a crash loses nothing and a second replica finds nothing left to do.
 */
@Injectable()
export class Retiming implements OnApplicationBootstrap {
  constructor(
    private readonly stock: Stock,
    private readonly writer: Writer,
    private readonly background: Background,
  ) {}

  onApplicationBootstrap(): void {
    this.background.every(SECOND, 'retime sold runs', () => this.retime());
  }

  private async retime(): Promise<void> {
    const shelf = this.stock.shelf();
    const retimed = (await soldRunChanges(shelf.catalog, this.stock.storedRuns()))
      .filter(({ kind }) => kind === 'retimed')
      .flatMap(({ runId }) => shelf.stockOf(runId) ?? []);
    while (retimed.length > 0)
      await this.writer.submitAll(retimed.splice(0, RUNS_IN_A_WRITE).map((run) => new Retime(run)));
  }
}
