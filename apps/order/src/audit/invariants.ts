import { sumOf, type OrderStatus, type Ticket } from '#contracts';
import { isPaidFor, statusAfterPayment, type OrderState } from '../state/order-state.js';

const NEVER_PAID: readonly OrderStatus[] = ['unpaid', 'cancelled', 'expired'];

/** What is wrong with one order, given the status that it is listed under. */
export function breachesOf(state: OrderState, listedStatus: string): string[] {
  const { status, tickets } = state.order;
  const agrees = NEVER_PAID.includes(status)
    ? tickets.every((ticket) => ticket.status === status)
    : statusAfterPayment(tickets) === status;
  return [
    ...(listedStatus === status ? [] : [`it is ${status}, but listed as ${listedStatus}`]),
    ...(agrees ? [] : [`it is ${status}, but its tickets are not`]),
    ...tickets.flatMap((ticket) => fundingBreach(state, ticket) ?? []),
  ];
}

function fundingBreach({ shares }: OrderState, ticket: Ticket): string | undefined {
  const held = sumOf(shares[ticket.id] ?? [], ({ amount }) => amount);
  const due = isPaidFor(ticket) ? ticket.fare : 0;
  return held === due ? undefined : `${held} is held for ticket ${ticket.id}, instead of ${due}`;
}
