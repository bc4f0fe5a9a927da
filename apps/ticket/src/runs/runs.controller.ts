import { Controller } from '@nestjs/common';
import { runApi as api, type Cause } from '#contracts';
import type { InputOf, OutputOf, RunStatus, RunSummary, SeatBlock } from '#contracts';
import { orRefuse, Route } from '#platform';
import { Stock } from '../stock/stock.js';
import { Writer } from '../writer/writer.js';
import { blocksAmong, BlockSeats, UnblockSeats } from './blocks.js';
import { occupancyOf, summaryOf } from './run-views.js';
import { Runs } from './runs.js';
import { SetStatus } from './set-status.js';
import { soldRunChanges } from './sold-run-changes.js';

@Controller()
export class RunsController {
  constructor(
    private readonly runs: Runs,
    private readonly stock: Stock,
    private readonly writer: Writer,
  ) {}

  @Route(api.listRuns)
  list({ query }: InputOf<typeof api.listRuns>): Promise<OutputOf<typeof api.listRuns>> {
    return this.runs.page(query);
  }

  @Route(api.getOccupancy)
  async occupancy({
    params,
  }: InputOf<typeof api.getOccupancy>): Promise<OutputOf<typeof api.getOccupancy>> {
    return occupancyOf(this.stock.shelf().catalog, await this.runs.withHolds(params.runId));
  }

  @Route(api.setSales)
  setSales({ params, body }: InputOf<typeof api.setSales>): Promise<RunSummary> {
    return this.setStatus(params.runId, body.status);
  }

  @Route(api.cancelRun)
  cancel({ params, cause }: InputOf<typeof api.cancelRun>): Promise<RunSummary> {
    return this.setStatus(params.runId, 'cancelled', cause);
  }

  @Route(api.blockSeats)
  async block({ params, body }: InputOf<typeof api.blockSeats>): Promise<SeatBlock> {
    const command = new BlockSeats(await this.runs.one(params.runId), body);
    return orRefuse(await this.writer.submit(command));
  }

  @Route(api.listBlocks)
  async blocks({ params }: InputOf<typeof api.listBlocks>): Promise<{ blocks: SeatBlock[] }> {
    const { stock, holds } = await this.runs.withHolds(params.runId);
    return { blocks: blocksAmong(stock, holds) };
  }

  @Route(api.unblockSeats)
  async unblock({ params }: InputOf<typeof api.unblockSeats>): Promise<void> {
    await this.writer.submitAll([new UnblockSeats(await this.runs.one(params.runId), params.id)]);
  }

  @Route(api.listSoldRunChanges)
  async changes({
    query: { page, pageSize },
  }: InputOf<typeof api.listSoldRunChanges>): Promise<OutputOf<typeof api.listSoldRunChanges>> {
    const all = await soldRunChanges(this.stock.shelf().catalog, this.stock.storedRuns());
    const changes = all.slice((page - 1) * pageSize, page * pageSize);
    return { changes, page, pageSize, total: all.length };
  }

  private async setStatus(runId: string, status: RunStatus, cause?: Cause): Promise<RunSummary> {
    const command = new SetStatus(await this.runs.one(runId), status, cause);
    return summaryOf(orRefuse(await this.writer.submit(command)));
  }
}
