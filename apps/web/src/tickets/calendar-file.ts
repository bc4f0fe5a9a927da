import ICAL from 'ical.js';
import type { Ticket } from '#contracts';

function timeOf(instant: string | number): ICAL.Time {
  return ICAL.Time.fromJSDate(new Date(instant), true);
}

/** One event for each train, naming who sits where. */
export function calendarOf(
  tickets: readonly Ticket[],
  describe: (ticket: Ticket) => string,
  now: number,
): string {
  const calendar = new ICAL.Component('vcalendar');
  calendar.addPropertyWithValue('version', '2.0');
  calendar.addPropertyWithValue('prodid', '-//Railhead//Tickets//EN');
  const tripOf = ({ runId, departsAt }: Ticket): string => runId + departsAt;
  for (const [trip, ticket] of new Map(tickets.map((each) => [tripOf(each), each]))) {
    const event = new ICAL.Component('vevent');
    const properties = {
      uid: ticket.id,
      dtstamp: timeOf(now),
      dtstart: timeOf(ticket.departsAt),
      dtend: timeOf(ticket.arrivesAt),
      summary: `${ticket.trainNumber} ${ticket.from.name} → ${ticket.to.name}`,
      location: ticket.from.name,
      description: tickets
        .filter((each) => tripOf(each) === trip)
        .map(describe)
        .join('\n'),
    };
    for (const [name, value] of Object.entries(properties)) event.addPropertyWithValue(name, value);
    calendar.addSubcomponent(event);
  }
  return `${calendar.toString()}\r\n`;
}
