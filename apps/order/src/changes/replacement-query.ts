import type { ChangeRequest, ReplacementQuery } from '#contracts';
import { swapBehind, type OrderState } from '../state/order-state.js';

function originalOf(state: OrderState, ticketId: string): string {
  const swap = swapBehind(state, ticketId);
  return swap ? originalOf(state, swap.oldTicketId) : ticketId;
}

/** The ticket service knows a ticket that was changed before by the one first booked. */
export function replacementQuery(state: OrderState, request: ChangeRequest): ReplacementQuery {
  const tickets = request.tickets.map(({ ticketId, seatClass }) => ({
    ticketId: originalOf(state, ticketId),
    seatClass,
  }));
  return { ...request, orderId: state.order.id, tickets };
}
