import { Injectable } from '@nestjs/common';
import { Problem, type OutputOf, type Paging, type runApi } from '#contracts';
import { Database, sql } from '#platform';
import { itemAt, type Run } from '#timetable';
import { Facts, type Lookup } from '../stock/facts.js';
import { holdsOnRun } from '../stock/holds.js';
import type { RunStock } from '../stock/run-stock.js';
import { Stock } from '../stock/stock.js';
import type { Hold } from '../writer/draft.js';
import { summaryOf } from './run-views.js';

const unpaidOrdersOnRun: Lookup<{ id: string }, { id: string }> = {
  columns: 'id text',
  query: sql`
    SELECT id FROM ticket.bookings WHERE unpaid AND id IN (
      SELECT owner_id FROM ticket.holds JOIN ticket.pools ON pools.id = pool_id WHERE run_id = key.id)`,
};

export interface RunWithHolds {
  stock: RunStock;
  holds: Hold[];
  unpaidOrderIds: Set<string>;
}

interface RunFilter extends Paging {
  date: string;
  trainNumber?: string;
}

export function noSuchRun(runId: string): Problem {
  return new Problem('not_found', `There is no run ${runId} with seats to sell`);
}

/** Reads runs as they are now, those that have arrived or left the timetable included. */
@Injectable()
export class Runs {
  constructor(
    private readonly database: Database,
    private readonly stock: Stock,
  ) {}

  async one(runId: string, facts?: Facts): Promise<RunStock> {
    const stock = (await this.stock.read([runId], facts)).get(runId);
    if (!stock) throw noSuchRun(runId);
    return stock;
  }

  async withHolds(id: string): Promise<RunWithHolds> {
    const facts = new Facts(this.database);
    facts.ask(holdsOnRun, { id });
    facts.ask(unpaidOrdersOnRun, { id });
    return {
      stock: await this.one(id, facts),
      holds: facts.found(holdsOnRun, id),
      unpaidOrderIds: new Set(facts.found(unpaidOrdersOnRun, id).map((order) => order.id)),
    };
  }

  async page(filter: RunFilter): Promise<OutputOf<typeof runApi.listRuns>> {
    const { date, trainNumber = '', page, pageSize } = filter;
    const start = trainNumber.toUpperCase();
    const matching = (await this.onDate(date))
      .filter((run) => run.trainNumber.toUpperCase().startsWith(start))
      .sort((one, other) => departureOf(one) - departureOf(other) || (one.id < other.id ? -1 : 1));
    const shown = matching.slice((page - 1) * pageSize, page * pageSize);
    const stocks = await this.stock.read(shown.map(({ id }) => id));
    return { runs: [...stocks.values()].map(summaryOf), page, pageSize, total: matching.length };
  }

  private async onDate(date: string): Promise<Run[]> {
    const shelf = this.stock.shelf();
    const planned = shelf.catalog.timetable
      .runsOn(date)
      .flatMap(({ id }) => shelf.stockOf(id)?.run ?? []);
    const others = await this.database.query<{ run: Run }>(sql`
      SELECT run FROM ticket.runs
      WHERE run ->> 'serviceDate' = ${date}
        AND id NOT IN (SELECT unnest(${planned.map(({ id }) => id)}::text[]))`);
    return [...planned, ...others.map(({ run }) => run)];
  }
}

function departureOf({ stops }: Run): number {
  return itemAt(stops, 0).departsAt;
}
