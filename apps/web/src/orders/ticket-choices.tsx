import type { ReactNode } from 'react';
import type { Ticket } from '#contracts';
import { useFormat } from '../format/use-format.js';
import { Choice } from '../ui/fields.js';
import { toggled } from '../ui/url-state.js';

export interface OrderTickets {
  orderId: string;
  tickets: Ticket[];
}

interface TicketChoicesProps {
  tickets: Ticket[];
  chosen: string[];
  onChange: (ticketIds: string[]) => void;
  allows?: (ticket: Ticket) => boolean;
}

export function TicketChoices({
  tickets,
  chosen,
  onChange,
  allows,
}: TicketChoicesProps): ReactNode {
  const format = useFormat();
  return tickets.map((ticket) => (
    <Choice
      key={ticket.id}
      className="boxed"
      checked={chosen.includes(ticket.id)}
      disabled={allows && !allows(ticket)}
      onChange={() => onChange(toggled(chosen, ticket.id))}
    >
      <span>
        <b className="block">{ticket.passenger.realName}</b>
        <small className="muted">
          {[ticket.trainNumber, format.date(ticket.departsAt), format.money(ticket.fare)].join(
            ' · ',
          )}
        </small>
      </span>
    </Choice>
  ));
}
