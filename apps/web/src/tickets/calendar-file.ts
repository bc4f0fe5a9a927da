import calendar from 'ical-generator';
import { groupBy, type Ticket } from '#contracts';

/** One event for each train, naming who sits where. */
export function calendarOf(
  tickets: readonly Ticket[],
  describe: (ticket: Ticket) => string,
): string {
  const events = [
    ...groupBy(tickets, ({ runId, departsAt }) => runId + departsAt).values(),
  ].flatMap((party) =>
    party.slice(0, 1).map(({ id, trainNumber, from, to, departsAt, arrivesAt }) => ({
      id,
      start: new Date(departsAt),
      end: new Date(arrivesAt),
      summary: `${trainNumber} ${from.name} → ${to.name}`,
      location: from.name,
      description: party.map(describe).join('\n'),
    })),
  );
  return calendar({ prodId: '//Railhead//Tickets//EN', events }).toString();
}
