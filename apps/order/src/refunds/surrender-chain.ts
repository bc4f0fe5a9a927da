import { Problem, type OperatorSettings, type ProblemCode, type Ticket } from '#contracts';
import type { SoldTicket } from '#fares';
import { Chain, type Rule } from '#platform';
import { isPaidFor, pendingChangeOf, swapBehind, type OrderState } from '../state/order-state.js';

/** A ticket that someone wants to give up, for a refund or for another ticket. */
export interface Surrender {
  state: OrderState;
  ticketId: string;
  settings: OperatorSettings;
  now: number;
}

type Found = Surrender & { ticket: Ticket };

export function refusalFor(ticket: Ticket, code: ProblemCode): Problem {
  const { title } = new Problem(code).toJSON();
  return new Problem(code, `${title} (${ticket.passenger.realName}, ticket ${ticket.id})`);
}

function findTicket(surrender: Surrender): Found | Problem {
  const ticket = surrender.state.order.tickets.find(({ id }) => id === surrender.ticketId);
  if (ticket) return { ...surrender, ticket };
  return new Problem('unknown_ticket', `Ticket ${surrender.ticketId} is not part of this order`);
}

const paidFor: Rule<Found> = ({ ticket }) =>
  isPaidFor(ticket)
    ? undefined
    : new Problem('ticket_not_valid', `Ticket ${ticket.id} is ${ticket.status}`);

const noChangePending: Rule<Found> = ({ state, ticket }) =>
  pendingChangeOf(state, ticket) && refusalFor(ticket, 'change_pending');

const notBoarded: Rule<Found> = ({ state, ticket }) =>
  state.boardedTicketIds.includes(ticket.id) ? refusalFor(ticket, 'already_boarded') : undefined;

/** The start of the refund chain and of the change chain. */
export const surrenderChain = Chain.of<Surrender>()
  .resolve(findTicket)
  .require(paidFor)
  .require(noChangePending)
  .require(notBoarded);

/** A ticket as the fee rules see it. */
export function asSold(state: OrderState, ticket: Ticket): SoldTicket {
  return {
    fare: ticket.fare,
    departsAt: Date.parse(ticket.departsAt),
    timeZone: ticket.from.timeZone,
    history: swapBehind(state, ticket.id)?.history,
  };
}
