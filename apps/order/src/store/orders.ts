import { Injectable } from '@nestjs/common';
import {
  bookingApi,
  orderChanged,
  SECOND,
  type Booking,
  type Caller,
  type Cause,
} from '#contracts';
import { Batcher, Handover, isPassingFault, ServiceClient } from '#platform';
import { applyPrepayment, beforePrepayment, isPrepaid } from '../payments/prepayment.js';
import { checkMayManage, noSuchOrder } from '../state/access.js';
import type { Decision } from '../state/draft.js';
import type { OrderState } from '../state/order-state.js';
import { OrderStore } from './order-store.js';
import { OrderWriter, type Decided } from './order-writer.js';

const CATCH_UP_TIMEOUT_MS = 2 * SECOND;
const MAX_FETCHED = 500;

/** Every order that has been booked, including those whose event is still on its way. */
@Injectable()
export class Orders {
  /** Batches overlap, or one stalled ticket replica would hold up those sent to the others. */
  private readonly unheardOf = new Batcher(
    (ids: string[]) => this.fetchAndCreate(ids),
    MAX_FETCHED,
    {
      overlap: true,
    },
  );

  constructor(
    private readonly store: OrderStore,
    private readonly writer: OrderWriter,
    private readonly services: ServiceClient,
    private readonly handover: Handover,
  ) {}

  async create(bookings: readonly Booking[]): Promise<void> {
    await Promise.all([
      this.store.create(bookings.filter(({ prepayment }) => !prepayment)),
      ...bookings.filter(isPrepaid).map((booking) =>
        this.writer.submit({
          orderId: booking.order.id,
          initial: beforePrepayment(booking),
          decide: (draft) => applyPrepayment(draft, booking.prepayment),
        }),
      ),
    ]);
  }

  /** Reads without queueing behind writes. */
  async read(orderId: string): Promise<OrderState> {
    const stored = (await this.store.load([orderId])).get(orderId);
    if (stored) return JSON.parse(stored.json) as OrderState;
    return this.update(orderId, ({ state }) => state);
  }

  async readFor(caller: Caller, orderId: string): Promise<OrderState> {
    const state = await this.read(orderId);
    checkMayManage(state, caller);
    return state;
  }

  async update<Result>(orderId: string, decide: Decision<Result>, cause?: Cause): Promise<Result> {
    return (await this.decide(orderId, decide, cause)).result;
  }

  /** For when a user is waiting: the ticket service knows of the change before they do. */
  async updateAndHandOver<Result>(
    orderId: string,
    cause: Cause | undefined,
    decide: Decision<Result>,
  ): Promise<Result> {
    const { result, announcement } = await this.decide(orderId, decide, cause);
    if (announcement) await this.handover.give('ticket', orderChanged, [announcement]);
    return result;
  }

  /** Creates the account's unheard-of orders, unless the ticket service is down. */
  async catchUp(accountId: string): Promise<void> {
    try {
      const bookings = await this.services.call(
        bookingApi.listUnpaidBookings,
        { params: { id: accountId } },
        { timeoutMs: CATCH_UP_TIMEOUT_MS },
      );
      if (bookings.length === 0) return;
      const known = await this.store.load(bookings.map(({ order }) => order.id));
      await this.create(bookings.filter(({ order }) => !known.has(order.id)));
    } catch (error) {
      if (!isPassingFault(error)) throw error;
    }
  }

  private async decide<Result>(
    orderId: string,
    decide: Decision<Result>,
    cause: Cause | undefined,
  ): Promise<Decided<Result>> {
    for (;;) {
      const decided = await this.writer.submit({ orderId, decide, cause });
      if (decided) return decided;
      if (!(await this.unheardOf.add(orderId))) throw noSuchOrder();
    }
  }

  /** Answers whether each was booked, and so now exists. */
  private async fetchAndCreate(orderIds: string[]): Promise<boolean[]> {
    const bookings = await this.services.call(bookingApi.findBookings, { body: { orderIds } });
    await this.create(bookings);
    const booked = new Set(bookings.map(({ order }) => order.id));
    return orderIds.map((id) => booked.has(id));
  }
}
