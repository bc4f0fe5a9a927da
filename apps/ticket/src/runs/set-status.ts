import { Problem, runCancelled, type Cause, type RunStatus } from '#contracts';
import type { Facts } from '../stock/facts.js';
import { holdsOnRun } from '../stock/holds.js';
import type { PoolKey, RunStock } from '../stock/run-stock.js';
import type { Command } from '../writer/command.js';
import type { Draft } from '../writer/draft.js';
import { ordersOnRun } from './orders-on-run.js';
import { noSuchRun } from './runs.js';

/** Opens, suspends or cancels a run. A cancellation is final, and names every order on the run. */
export class SetStatus implements Command<RunStock> {
  readonly pools: readonly PoolKey[];
  private readonly runId: string;

  constructor(
    stock: RunStock,
    private readonly status: RunStatus,
    readonly cause?: Cause,
  ) {
    this.pools = stock.poolKeys;
    this.runId = stock.run.id;
  }

  ask(facts: Facts): void {
    if (this.status === 'cancelled') facts.ask(holdsOnRun, { id: this.runId });
  }

  decide(draft: Draft): RunStock | Problem {
    const { runId, status } = this;
    const stock = draft.stockOf(runId);
    if (!stock) return noSuchRun(runId);
    if (stock.state.status === status) return stock;
    if (stock.state.status === 'cancelled') return new Problem('run_cancelled');
    draft.changeRun(runId, { status });
    if (status === 'cancelled') {
      const cancelledAt = new Date(draft.now).toISOString();
      for (const orderIds of ordersOnRun(draft, runId))
        draft.emit(runCancelled, { runId, orderIds, cancelledAt });
    }
    return draft.stock(runId);
  }
}
