import { groupBy, type Ticket } from '#contracts';
import type { Span } from '../history.js';
import { isLive, type Evidence } from './evidence.js';

/** A time during which a ticket was surely live. It may have been for longer. */
export interface Tenure extends Span {
  orderId: string;
  ticket: Ticket;
}

/**
 * A ticket that has ended never lives again. So it was live from the first answer that showed it
 * until the start of the last reading that did, which finds double sales that are over by the end.
 */
export function tenuresIn({ history, orders, readAt }: Evidence): Tenure[] {
  const tenures = new Map<string, Tenure>();
  const note = (orderId: string, tickets: Ticket[], from: number, to: number): void => {
    for (const ticket of tickets.filter(isLive)) {
      const known = tenures.get(ticket.id) ?? { from, to };
      const span = { from: Math.min(known.from, from), to: Math.max(known.to, to) };
      tenures.set(ticket.id, { orderId, ticket, ...span });
    }
  };

  // A booking's answer may be a replay, and so is no reading. But its tickets last until their
  // deadline, unless the buyer acts first.
  const endings = groupBy(
    history.all('cancelOrder', 'refund', 'change'),
    ({ input }) => input.params.id,
  );
  for (const { answer, to } of history.done('book')) {
    const ends = (endings.get(answer.id) ?? []).map(({ from }) => from);
    note(answer.id, answer.tickets, to, Math.min(Date.parse(answer.expiresAt), ...ends));
  }
  for (const { answer, from, to } of history.done('change')) {
    note(answer.orderId, answer.tickets, to, from);
  }
  for (const { answer, from, to } of history.done('listOrders')) {
    for (const { id, tickets } of answer.orders) note(id, tickets, to, from);
  }
  for (const { id, tickets } of orders) note(id, tickets, readAt, readAt + 1);
  return [...tenures.values()].filter(({ from, to }) => from < to);
}
