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
