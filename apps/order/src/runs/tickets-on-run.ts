import { keepsSeat, type Ticket } from '#contracts';
import type { Draft } from '../state/draft.js';

type Trip = Pick<Ticket, 'trainNumber' | 'from' | 'to' | 'departsAt'>;

export function tripOf({ trainNumber, from, to, departsAt }: Ticket): Trip {
  return { trainNumber, from, to, departsAt };
}

export function seatedOn({ order }: Draft, runId: string): Ticket[] {
  return order.tickets.filter((ticket) => ticket.runId === runId && keepsSeat(ticket.status));
}
