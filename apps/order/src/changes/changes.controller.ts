import { Controller } from '@nestjs/common';
import { replacementHeld, ticketChangeApi as api } from '#contracts';
import type { Change, ChangePrice, InputOf, Replacement } from '#contracts';
import { OnEvents, Route } from '#platform';
import { Orders } from '../store/orders.js';
import { viewOf } from './change-steps.js';
import { Changes } from './changes.js';

@Controller()
export class ChangesController {
  constructor(
    private readonly changes: Changes,
    private readonly orders: Orders,
  ) {}

  @Route(api.quoteChange)
  async quote({ caller, params, body }: InputOf<typeof api.quoteChange>): Promise<ChangePrice> {
    return this.changes.quote(caller, await this.orders.readFor(caller, params.id), body);
  }

  @Route(api.changeTickets)
  start({
    caller,
    idempotencyKey,
    params,
    body,
  }: InputOf<typeof api.changeTickets>): Promise<Change> {
    const { maxFee, ...request } = body;
    return this.changes.start(params.id, { caller, idempotencyKey, request, maxFee });
  }

  @Route(api.listChanges)
  async list({ caller, params }: InputOf<typeof api.listChanges>): Promise<{ changes: Change[] }> {
    const state = await this.orders.readFor(caller, params.id);
    return { changes: state.changes.map((change) => viewOf(state, change)) };
  }

  @Route(api.getChange)
  get({ caller, params }: InputOf<typeof api.getChange>): Promise<Change> {
    return this.changes.read(caller, params.id);
  }

  @Route(api.cancelChange)
  cancel({ caller, params }: InputOf<typeof api.cancelChange>): Promise<Change> {
    return this.changes.cancel(caller, params.id);
  }

  @OnEvents(replacementHeld)
  async take(replacements: Replacement[]): Promise<void> {
    await Promise.all(replacements.map((held) => this.changes.take(held)));
  }
}
