import { keepsSeat, type OrderChanged, type Ticket } from '#contracts';
import { rows, sql, unindexed } from '#platform';
import type { Facts } from '../stock/facts.js';
import { holdsOfOwner } from '../stock/holds.js';
import type { Command } from '../writer/command.js';
import type { Draft, Hold, Write } from '../writer/draft.js';

const deleteClaims: Write<Hold> = (holds) => [
  sql`
    DELETE FROM ticket.claims USING ${rows(holds, 'hold ("ownerId" uuid, "ticketId" uuid)')}
    WHERE order_id = "ownerId" AND ticket_id = "ticketId"`,
];

const settleBookings: Write<{ id: string; abandonedAt: string | null }> = (bookings) => [
  sql`
    UPDATE ticket.bookings SET unpaid = false, abandoned_at = "abandonedAt"
    FROM ${rows(bookings, 'settled (id uuid, "abandonedAt" timestamptz)')}
    WHERE bookings.id = settled.id AND ${unindexed(sql`unpaid`)}`,
];

/**
 * Follows the order service's word on an order. Both effects go one way only, and a seat is freed
 * only while its hold is stored, so a repeated or late event changes nothing.
 */
export class SettleOrder implements Command<undefined> {
  /** The tickets that have lost their seats. */
  readonly pools: readonly Ticket[];

  constructor(private readonly event: OrderChanged) {
    this.pools = event.order.tickets.filter(({ status }) => !keepsSeat(status));
  }

  ask(facts: Facts): void {
    if (this.pools.length > 0) facts.ask(holdsOfOwner, { id: this.event.order.id });
  }

  decide(draft: Draft): undefined {
    const { order, changedAt } = this.event;
    if (this.pools.length > 0) this.releaseSeats(draft);
    if (order.status === 'unpaid') return;
    const isAbandoned =
      (order.status === 'cancelled' || order.status === 'expired') &&
      !order.tickets.some(({ runId }) => draft.stockOf(runId)?.state.status === 'cancelled');
    draft.write(settleBookings, { id: order.id, abandonedAt: isAbandoned ? changedAt : null });
  }

  private releaseSeats(draft: Draft): void {
    const holds = draft.facts.found(holdsOfOwner, this.event.order.id);
    for (const hold of holds.splice(0)) {
      if (this.pools.some(({ id }) => id === hold.ticketId)) {
        draft.release(hold);
        draft.write(deleteClaims, hold);
      } else {
        holds.push(hold);
      }
    }
  }
}
