import { noticeRaised, type RunCancelled } from '#contracts';
import { derivedId } from '#platform';
import { abandonChange } from '../changes/change-steps.js';
import { returnFees } from '../refunds/payout.js';
import { takeBack } from '../refunds/refund.js';
import type { Draft } from '../state/draft.js';
import { isPaidFor, isPending, swapBehind, type Fee } from '../state/order-state.js';
import { seatedOn, tripOf } from './tickets-on-run.js';

type Cancellation = Omit<RunCancelled, 'orderIds'>;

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
