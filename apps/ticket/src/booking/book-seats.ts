import {
  Problem,
  type BookingRequest,
  type Caller,
  type Cause,
  type Order,
  type Traveller,
} from '#contracts';
import { newId, sql } from '#platform';
import { itemAt } from '#timetable';
import type { Facts } from '../stock/facts.js';
import type { Shelf } from '../stock/offer.js';
import type { PoolKey } from '../stock/run-stock.js';
import type { Demand, NOT_YET, Sale } from '../writer/command.js';
import type { Draft } from '../writer/draft.js';
import { askAboutBuyer, buyerChain, isLimitedToOneUnpaid, unpaidOrders } from './buyer-chain.js';
import { hopefulDemands, withoutTokens, type Want } from './demands.js';
import { answerLookup, digestOf, replay, type Attempt } from './idempotency.js';
import { placeOrder } from './new-order.js';
import { partsOf, requestChain } from './request-chain.js';
import { allocate, type Allocation } from './seating.js';
import type { Travellers } from './travellers.js';

const earlierOrder = answerLookup<Order>(
  sql`SELECT request_digest AS digest, booking::json -> 'order' AS answer FROM ticket.bookings`,
);

/** `POST /orders`, as a command for the writer. */
export class BookSeats implements Sale<Order> {
  readonly pools: readonly PoolKey[];
  readonly cause: Cause | undefined;
  private travellers: Traveller[] | Problem | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly attempt: Attempt,
    private readonly request: BookingRequest,
    private readonly directory: Travellers,
  ) {
    this.cause = caller.cause;
    this.pools = partsOf(request).flatMap(({ runId, seatClasses }) =>
      [...new Set(seatClasses)].map((seatClass) => ({ runId, seatClass })),
    );
  }

  demands(shelf: Shelf): Demand[] | undefined {
    return hopefulDemands(this.wantsOn(shelf));
  }

  async prepare(): Promise<void> {
    const passengerIds = this.request.passengers.map(({ passengerId }) => passengerId);
    this.travellers ??= await this.directory.find(this.caller.accountId, passengerIds);
  }

  ask(facts: Facts, shelf: Shelf): void {
    facts.ask(earlierOrder, this.attempt);
    if (Array.isArray(this.travellers)) askAboutBuyer(facts, shelf, this.caller, this.travellers);
  }

  /** A retry gets its order again before anything can refuse it, even on a train now sold out. */
  decide(draft: Draft, admitted: boolean): Order | Problem | typeof NOT_YET {
    const [earlier] = draft.facts.found(earlierOrder, this.attempt.id);
    if (earlier) return replay(earlier, this.request);

    const { caller, travellers } = this;
    const wants = this.wantsOn(draft);
    if (wants instanceof Problem) return wants;
    if (!admitted || !travellers) return withoutTokens(wants);
    if (travellers instanceof Problem) return travellers;
    const checked = buyerChain.run({ draft, caller, wants, travellers });
    if (checked instanceof Problem) return checked;
    const allocations = allocateAll(wants, travellers);
    return allocations instanceof Problem ? allocations : this.place(draft, allocations);
  }

  private wantsOn(shelf: Shelf): Want[] | Problem {
    return requestChain.run({ shelf, request: this.request, channel: this.caller.channel });
  }

  private place(draft: Draft, allocations: Allocation[]): Order {
    const { accountId, channel } = this.caller;
    const idempotency = { key: this.attempt.key, digest: digestOf(this.request) };
    const sole = isLimitedToOneUnpaid(draft, this.caller);
    const order = placeOrder(draft, {
      id: newId(),
      accountId,
      channel,
      allocations,
      idempotency,
      sole,
    });
    if (sole) draft.facts.found(unpaidOrders, accountId).push(order);
    return order;
  }
}

function allocateAll(
  wants: readonly Want[],
  travellers: readonly Traveller[],
): Allocation[] | Problem {
  const allocations: Allocation[] = [];
  for (const { offer, seatClasses, preferences } of wants) {
    const riders = travellers.map((traveller, index) => ({
      traveller,
      seatClass: itemAt(seatClasses, index),
    }));
    const ofPart = allocate({ offer, riders, preferences });
    if (ofPart instanceof Problem) return ofPart;
    allocations.push(...ofPart);
  }
  return allocations;
}
