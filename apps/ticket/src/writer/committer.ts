import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { Problem } from '#contracts';
import { Database, isPassingFault, isWriteConflict, Metrics, Outbox } from '#platform';
import { violatedConstraint } from '#platform';
import { CatalogStore } from '../catalog/catalog-store.js';
import { Facts } from '../stock/facts.js';
import { poolName } from '../stock/run-stock.js';
import { Stock } from '../stock/stock.js';
import { noteOpenedQuotas } from '../waitlist/opened-quotas.js';
import { serveLines } from '../waitlist/serve-lines.js';
import { isSale, NOT_YET, type Command } from './command.js';
import { draftStatement } from './draft-statement.js';
import { Draft } from './draft.js';
import type { Request } from './request.js';
import { TokenBucket } from './token-bucket.js';

const MAX_ATTEMPTS = 10;

/** Read, decide, write: turns a batch of requests into one query and one atomic statement. */
@Injectable()
export class Committer {
  private readonly conflicts: Counter;
  private readonly holds: Counter;

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly stock: Stock,
    private readonly catalogs: CatalogStore,
    private readonly bucket: TokenBucket,
    metrics: Metrics,
  ) {
    this.holds = metrics.counter('holds_total', 'Holds taken and released', ['change']);
    this.conflicts = metrics.counter(
      'write_conflicts_total',
      'Writes that lost to another and were decided again',
    );
  }

  /** Sets the outcome of every request. One that cannot be stored fails alone. */
  async commit(requests: Request[]): Promise<void> {
    try {
      await this.retryOnConflict(requests);
    } catch (error) {
      const isOwnFault = isWriteConflict(error) || !isPassingFault(error);
      if (isOwnFault && requests.length > 1) {
        const half = requests.length >> 1;
        await this.commit(requests.slice(0, half));
        await this.commit(requests.slice(half));
        return;
      }
      const fault = isWriteConflict(error) ? new Problem('overloaded') : error;
      for (const request of requests) Object.assign(request, { outcome: fault, tookSeats: false });
    }
  }

  private async retryOnConflict(requests: Request[]): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        const draft = await this.read(requests.map(({ command }) => command));
        await decide(draft, requests);
        if (draft.isEmpty) return;
        await this.store(draft);
        return;
      } catch (error) {
        if (!isWriteConflict(error) || attempt === MAX_ATTEMPTS) throw error;
        this.conflicts.inc();
        if (violatedConstraint(error) === 'current_catalog') await this.catalogs.refresh();
      }
    }
  }

  private async read(commands: Command<unknown>[]): Promise<Draft> {
    const shelf = this.stock.shelf();
    const facts = new Facts(this.database);
    const runIds = new Set<string>();
    for (const command of commands) {
      for (const { runId } of command.pools) runIds.add(runId);
      for (const runId of command.runIds ?? []) runIds.add(runId);
      command.ask?.(facts, shelf);
    }
    const stocks = await this.stock.read(runIds, facts);
    const draft = new Draft(shelf, facts, stocks);
    for (const stock of [...stocks.values()]) noteOpenedQuotas(draft, stock);
    return draft;
  }

  private async store(draft: Draft): Promise<void> {
    const events = this.outbox.stage(draft.events);
    await this.database.query(draftStatement(draft, events.insert), { urgent: true });
    events.send();
    this.holds.inc({ change: 'taken' }, draft.newHolds.length);
    this.holds.inc({ change: 'released' }, draft.releasedHolds.length);
    for (const { runId } of draft.changedPools.values()) this.stock.adopt(draft.stock(runId));
    for (const pool of draft.freedPools.values()) {
      this.bucket.refill(pool, draft.stock(pool.runId).pool(pool.seatClass).seats);
    }
  }
}

/** Whatever frees seats goes first, then the waitlist, then sales in order of arrival. */
async function decide(draft: Draft, requests: Request[]): Promise<void> {
  for (const request of requests) {
    if (isSale(request.command)) continue;
    draft.cause = request.command.cause;
    request.outcome = request.command.decide(draft, true);
  }
  draft.cause = undefined;
  await serveLines(draft);

  // Once a sale waits for the next batch, none behind it may take its seats.
  const reserved = new Set<string>();
  for (const request of requests) {
    const { command, admitted } = request;
    if (!isSale(command)) continue;
    const isBehind =
      reserved.size > 0 && command.pools.some((pool) => reserved.has(poolName(pool)));
    const holdsBefore = draft.newHolds.length;
    draft.cause = command.cause;
    request.outcome = command.decide(draft, admitted && !isBehind);
    request.tookSeats = draft.newHolds.length > holdsBefore;
    if (request.outcome === NOT_YET) for (const pool of command.pools) reserved.add(poolName(pool));
  }
}
