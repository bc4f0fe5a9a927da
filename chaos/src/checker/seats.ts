import { groupBy, type Ticket } from '#contracts';
import { overlap, type Span } from '../history.js';
import { SEATS, STOPS } from '../railway.js';
import { isLive, type Breach, type Evidence } from './evidence.js';
import { tenuresIn, type Tenure } from './tenures.js';

function legsOf({ from, to }: { from: string; to: string }): Span {
  return { from: STOPS.indexOf(from), to: STOPS.indexOf(to) };
}

function legsHeldBy({ from, to }: Ticket): Span {
  return legsOf({ from: from.code, to: to.code });
}

function travelOf({ departsAt, arrivesAt }: Ticket): Span {
  return { from: Date.parse(departsAt), to: Date.parse(arrivesAt) };
}

function seatOf({ runId, seats }: Ticket): string {
  return `${runId} ${seats.map(({ carriage, seat }) => `${carriage}-${String(seat)}`).join()}`;
}

/** Two tickets that were live at once, with the same seat or document, and that clash. */
function* clashes(
  rule: string,
  groups: Map<string, Tenure[]>,
  clash: (one: Tenure, other: Tenure) => boolean,
): Generator<Breach> {
  for (const [shared, tenures] of groups) {
    for (const [index, one] of tenures.entries()) {
      for (const other of tenures.slice(index + 1)) {
        if (!overlap(one, other) || !clash(one, other)) continue;
        const subject = `Tickets ${one.ticket.id} and ${other.ticket.id}`;
        yield { rule, subject, detail: `both live with ${shared}` };
      }
    }
  }
}

export function* noDoubleSale(evidence: Evidence): Generator<Breach> {
  const tenures = tenuresIn(evidence);
  yield* clashes(
    'seat sold twice',
    groupBy(tenures, ({ ticket }) => seatOf(ticket)),
    (one, other) => overlap(legsHeldBy(one.ticket), legsHeldBy(other.ticket)),
  );
  yield* clashes(
    'clashing trips',
    groupBy(
      tenures,
      ({ ticket: { passenger } }) => evidence.sharedDocuments.get(passenger.id) ?? passenger.id,
    ),
    // Within one order, they are a ticket and its replacement.
    (one, other) =>
      one.orderId !== other.orderId && overlap(travelOf(one.ticket), travelOf(other.ticket)),
  );
}

/** A seat that is still held for a dead order makes a count too low. */
export function* countsAreTrue({ orders, counts }: Evidence): Generator<Breach> {
  const live = orders.flatMap(({ tickets }) => tickets.filter(isLive));
  const pools = groupBy(live, ({ runId, seatClass }) => `${runId} ${seatClass}`);
  for (const count of counts) {
    const pool = `${count.runId} ${count.seatClass}`;
    const aboard = (pools.get(pool) ?? []).filter((each) =>
      overlap(legsHeldBy(each), legsOf(count)),
    );
    const free = SEATS[count.seatClass as keyof typeof SEATS] - new Set(aboard.map(seatOf)).size;
    if (count.remaining === free) continue;
    const subject = `${pool} ${count.from}–${count.to}`;
    yield { rule: 'wrong count', subject, detail: `${count.remaining} shown, ${free} free` };
  }
}

export function* nothingIsOverdue(evidence: Evidence): Generator<Breach> {
  const { orders, requests, dueBy, isAllDue } = evidence;
  const rule = 'held past its deadline';
  for (const { id, status, expiresAt, tickets } of orders) {
    const isDue = isAllDue || (status === 'unpaid' && Date.parse(expiresAt) <= dueBy);
    if (isDue && tickets.some((ticket) => ticket.status === 'unpaid')) {
      yield { rule, subject: `Order ${id}`, detail: 'it still has unpaid tickets' };
    }
  }
  for (const { id, status, expiresAt, deadline } of requests) {
    const endsAt = Date.parse(status === 'unpaid' ? expiresAt : deadline);
    if ((status === 'unpaid' || status === 'waiting') && endsAt <= dueBy) {
      yield { rule, subject: `Waitlist request ${id}`, detail: `it is still ${status}` };
    }
  }
}
