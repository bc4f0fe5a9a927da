import {
  keepsSeat,
  noticeRaised,
  type RunCancelled,
  type RunRetimed,
  type Ticket,
} from '#contracts';
import { derivedId } from '#platform';
import { abandonChange } from '../changes/change-steps.js';
import { returnFees } from '../refunds/payout.js';
import { takeBack } from '../refunds/refund.js';
import type { Draft } from '../state/draft.js';
import { isPaidFor, isPending, swapBehind, type Fee } from '../state/order-state.js';

type Cancellation = Omit<RunCancelled, 'orderIds'>;
type Trip = Pick<Ticket, 'trainNumber' | 'from' | 'to' | 'departsAt'>;

function tripOf({ trainNumber, from, to, departsAt }: Ticket): Trip {
  return { trainNumber, from, to, departsAt };
}

function seatedOn({ order }: Draft, runId: string): Ticket[] {
  return order.tickets.filter((ticket) => ticket.runId === runId && keepsSeat(ticket.status));
}

/**
 * The fees of tickets that were valid when their run was cancelled: for changing onto it, and for
 * giving them up while the news was on its way here.
 */
function feesOnRun({ state, order }: Draft, { runId, cancelledAt }: Cancellation): Fee[] {
  const feesOf = (id?: string): Fee[] => state.fees.filter(({ ticketId }) => ticketId === id);
  const fees = order.tickets.flatMap((ticket) => {
    const endedAt = isPaidFor(ticket) ? Infinity : state.endedAt[ticket.id];
    if (ticket.runId !== runId || (endedAt ?? 0) < Date.parse(cancelledAt)) return [];
    return [...feesOf(swapBehind(state, ticket.id)?.oldTicketId), ...feesOf(ticket.id)];
  });
  return [...new Set(fees)];
}

/** An unpaid order closes whole. Of a paid one, tickets on other runs stay valid. */
export function cancelRun(draft: Draft, cancellation: Cancellation): void {
  const { state, order } = draft;
  const { runId } = cancellation;
  returnFees(draft, feesOnRun(draft, cancellation), { reason: 'run-cancelled' });
  const [affected] = seatedOn(draft, runId);
  for (const change of state.changes) {
    if (isPending(change) && change.request.runId === runId)
      abandonChange(draft, change, 'cancelled');
  }
  if (!affected) return;
  if (order.status === 'unpaid') {
    draft.conclude('cancelled');
  } else {
    const inFull = seatedOn(draft, runId).map(({ id, fare }) => ({
      ticketId: id,
      amount: fare,
      fee: 0,
    }));
    takeBack(draft, inFull, { reason: 'run-cancelled' });
  }
  draft.emit(noticeRaised, {
    id: derivedId(order.id, runId),
    accountId: state.accountId,
    facts: { kind: 'run-cancelled', orderId: order.id, ...tripOf(affected) },
  });
}

export function retimeRun(draft: Draft, { runId, version, stops }: RunRetimed): void {
  const { state, order } = draft;
  if (version <= (state.runVersions[runId] ?? -Infinity)) return;
  state.runVersions[runId] = version;
  for (const ticket of seatedOn(draft, runId)) {
    const departsAt = newTime(stops, ticket.from.code, 'departsAt', ticket);
    const arrivesAt = newTime(stops, ticket.to.code, 'arrivesAt', ticket);
    if (departsAt === ticket.departsAt && arrivesAt === ticket.arrivesAt) continue;
    Object.assign(ticket, { departsAt, arrivesAt });
    draft.announced = true;
    draft.emit(noticeRaised, {
      // Those who make the same trip share a notice.
      id: derivedId(order.id, `${runId} ${version} ${ticket.from.code} ${ticket.to.code}`),
      accountId: state.accountId,
      facts: { kind: 'run-retimed', orderId: order.id, ...tripOf(ticket), arrivesAt },
    });
  }
}

/** A train may call at a station twice; the ticket's call is the one nearest to its old time. */
function newTime(
  stops: RunRetimed['stops'],
  code: string,
  time: 'departsAt' | 'arrivesAt',
  ticket: Ticket,
): string {
  const shift = (instant: string): number =>
    Math.abs(Date.parse(instant) - Date.parse(ticket[time]));
  const calls = stops.filter((stop) => stop.code === code).map((stop) => stop[time]);
  return calls.sort((one, other) => shift(one) - shift(other))[0] ?? ticket[time];
}
