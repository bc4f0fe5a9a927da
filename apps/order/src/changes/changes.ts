import { Injectable } from '@nestjs/common';
import { changeApi, Problem } from '#contracts';
import type { Caller, Change, ChangePrice, ChangeRequest, Replacement } from '#contracts';
import { Clock, CurrentOperator, Database, newId, orRefuse, ServiceClient, sql } from '#platform';
import { checkFee, type FeeLimit } from '../refunds/fee-limit.js';
import { mayManage } from '../state/access.js';
import { isPending, type ChangeState, type Keyed, type OrderState } from '../state/order-state.js';
import { Orders } from '../store/orders.js';
import { priceSwaps, totalsOf } from './change-price.js';
import {
  abandonChange,
  checkChangeable,
  findChange,
  findEarlierChange,
  forgetRefusedChange,
  noSuchChange,
  requestChange,
  takeReplacement,
  viewOf,
} from './change-steps.js';
import { replacementQuery } from './replacement-query.js';

function changeFor(caller: Caller, state: OrderState, changeId: string): ChangeState {
  const change = findChange(state, changeId);
  if (!change || !mayManage(state, caller)) throw noSuchChange();
  return change;
}

/** Takes a change through its steps. Each is stored before the next, and safe to repeat. */
@Injectable()
export class Changes {
  constructor(
    private readonly orders: Orders,
    private readonly database: Database,
    private readonly services: ServiceClient,
    private readonly operator: CurrentOperator,
    private readonly clock: Clock,
  ) {}

  async quote(caller: Caller, state: OrderState, request: ChangeRequest): Promise<ChangePrice> {
    const pricing = { state, settings: await this.operator.get(), now: this.clock.now() };
    checkChangeable(pricing, request);
    const body = replacementQuery(state, request);
    const { tickets } = await this.services.call(changeApi.quoteReplacement, { body }, { caller });
    const swaps = orRefuse(priceSwaps(pricing, request.tickets, tickets));
    return { ...totalsOf(swaps), currency: state.order.currency, tickets };
  }

  /** The same key again carries on from wherever the first call stopped. */
  async start(orderId: string, call: Keyed<ChangeRequest> & FeeLimit): Promise<Change> {
    const { caller } = call;
    const state = await this.orders.readFor(caller, orderId);
    // What the fee rules forbid is refused before it can hold a seat.
    if (!findEarlierChange(state, call)) {
      checkFee(await this.quote(caller, state, call.request), call);
    }
    const settings = await this.operator.get();
    const id = newId();
    const change = await this.orders.update(orderId, (draft) =>
      requestChange(draft, { ...call, id }, settings),
    );
    if (change.status === 'requested') await this.take(await this.hold(state, change));
    const after = await this.orders.read(orderId);
    const outcome = changeFor(caller, after, change.id);
    if (outcome.refusal) throw new Problem(outcome.refusal.code, outcome.refusal.detail);
    return viewOf(after, outcome);
  }

  async take(held: Replacement): Promise<void> {
    const settings = await this.operator.get();
    await this.orders.updateAndHandOver(held.orderId, held.cause, (draft) =>
      takeReplacement(draft, held, settings),
    );
  }

  async read(caller: Caller, changeId: string): Promise<Change> {
    const state = await this.orders.read(await this.orderIdOf(changeId));
    return viewOf(state, changeFor(caller, state, changeId));
  }

  async cancel(caller: Caller, changeId: string): Promise<Change> {
    return this.orders.updateAndHandOver(await this.orderIdOf(changeId), caller.cause, (draft) => {
      const change = changeFor(caller, draft.state, changeId);
      if (isPending(change)) abandonChange(draft, change, 'cancelled');
      if (change.status === 'cancelled') return viewOf(draft.state, change);
      throw new Problem('change_not_unpaid', `The change is ${change.status}`);
    });
  }

  async orderIdOf(changeId: string): Promise<string> {
    const [found] = await this.database.query<{ order_id: string }>(
      sql`SELECT order_id FROM "order".changes WHERE id = ${changeId}`,
    );
    if (!found) throw noSuchChange();
    return found.order_id;
  }

  private async hold(state: OrderState, change: ChangeState): Promise<Replacement> {
    const { id: changeId, request, expiresAt, caller } = change;
    try {
      const body = { ...replacementQuery(state, request), changeId, expiresAt };
      return await this.services.call(changeApi.holdReplacement, { body }, { caller });
    } catch (error) {
      // After a fault the seats may be held all the same, so only a refusal undoes the request.
      if (error instanceof Problem && (error.status < 500 || error.code === 'overloaded')) {
        await this.orders.update(state.order.id, (draft) => forgetRefusedChange(draft, changeId));
      }
      throw error;
    }
  }
}
