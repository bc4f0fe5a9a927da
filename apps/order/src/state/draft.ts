import type { Cause, Order, OrderStatus, Ticket, TicketStatus, Topic } from '#contracts';
import { outgoing, type Outgoing } from '#platform';
import { statusAfterPayment, type OrderState } from './order-state.js';
import { move, ORDER_TRANSITIONS, TICKET_TRANSITIONS } from './transitions.js';

/**
 * A private copy of an order for one decision to edit. The edits and the events are stored together
 * or not at all.
 */
export class Draft {
  readonly events: Outgoing[] = [];
  /** Whether other services must hear of the edits. */
  announced = false;

  constructor(
    readonly state: OrderState,
    readonly now: number,
    readonly cause?: Cause,
  ) {}

  get order(): Order {
    return this.state.order;
  }

  moveTicket(ticket: Ticket, to: TicketStatus): void {
    move(TICKET_TRANSITIONS, ticket, to);
    this.announced = true;
  }

  /** Ends the wait for payment, for the order and all of its tickets. */
  conclude(outcome: 'paid' | 'cancelled' | 'expired'): void {
    this.moveOrder(outcome);
    for (const ticket of this.order.tickets) this.moveTicket(ticket, outcome);
  }

  /** To call after moving the tickets of an order that has been paid. */
  followTickets(): void {
    const status = statusAfterPayment(this.order.tickets);
    if (status !== this.order.status) this.moveOrder(status);
  }

  emit<Event extends object>(topic: Topic<Event>, event: Event, dueAt?: number): void {
    this.events.push(outgoing(topic, { ...event, cause: this.cause }, dueAt));
  }

  private moveOrder(to: OrderStatus): void {
    move(ORDER_TRANSITIONS, this.order, to);
    this.announced = true;
  }
}

/** Pure, since it runs again if another replica changes the order first. It refuses by throwing. */
export type Decision<Result> = (draft: Draft) => Result;
