import { noticeRaised, type RunRetimed, type Ticket } from '#contracts';
import { derivedId } from '#platform';
import type { Draft } from '../state/draft.js';
import type { ChangeState, Retiming } from '../state/order-state.js';
import { seatedOn, tripOf } from './tickets-on-run.js';

export function retimeRun(draft: Draft, { runId, version, stops }: RunRetimed): void {
  const { state } = draft;
  if (version <= (state.runVersions[runId] ?? -Infinity)) return;
  state.runVersions[runId] = version;
  for (const change of state.changes) {
    if (change.status === 'requested' && change.request.runId === runId)
      change.retiming = { version, stops };
  }
  giveNewTimes(draft, runId, { version, stops });
}

/** For seats that were held before a retiming, but have joined the order only after it. */
export function catchUpWithRetiming(draft: Draft, change: ChangeState): void {
  if (change.retiming) giveNewTimes(draft, change.request.runId, change.retiming);
  delete change.retiming;
}

function giveNewTimes(draft: Draft, runId: string, { version, stops }: Retiming): void {
  const { state, order } = draft;
  for (const ticket of seatedOn(draft, runId)) {
    const { departsAt, arrivesAt } = newTimes(stops, ticket);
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

/** A train may call at a station twice. A ticket ends at its first chance, and skips any loop. */
function newTimes(
  stops: RunRetimed['stops'],
  ticket: Ticket,
): Pick<Ticket, 'departsAt' | 'arrivesAt'> {
  let departsAt: string | undefined;
  for (const { code, boards = true, alights = true, ...times } of stops) {
    if (code === ticket.from.code && boards) departsAt = times.departsAt;
    if (code === ticket.to.code && alights && departsAt)
      return { departsAt, arrivesAt: times.arrivesAt };
  }
  return ticket;
}
