import { isDeepStrictEqual } from 'node:util';
import { groupBy, type Ticket } from '#contracts';
import type { Operation } from '../history.js';
import type { Breach, Evidence, Owned } from './evidence.js';

function statusesById(things: { id: string; status: string }[]): Map<string, string> {
  return new Map(things.map(({ id, status }) => [id, status]));
}

/** The part of a ticket that nothing may alter. */
function asSold({ runId, from, to, passenger, seatClass, fare, seats }: Ticket): object {
  return { runId, from, to, passenger, seatClass, fare, seats };
}

export function* nothingAcknowledgedIsLost(evidence: Evidence): Generator<Breach> {
  const { history, orders, requests } = evidence;
  const rule = 'acknowledged but lost';
  const tickets = new Map(orders.flatMap((order) => order.tickets.map((each) => [each.id, each])));
  for (const { answer } of history.done('book', 'change')) {
    for (const told of answer.tickets) {
      const found = tickets.get(told.id);
      if (found && isDeepStrictEqual(asSold(found), asSold(told))) continue;
      const detail = found ? 'it is not as it was sold' : 'it is in no order';
      yield { rule, subject: `Ticket ${told.id}`, detail };
    }
  }
  const requestIds = new Set(requests.map(({ id }) => id));
  for (const { answer } of history.done('wait')) {
    if (!requestIds.has(answer.id)) yield { rule, subject: `Request ${answer.id}`, detail: 'gone' };
  }
  const orderIds = new Set(orders.map(({ id }) => id));
  for (const { id, status } of requests) {
    if ((status === 'served') === orderIds.has(id)) continue;
    const detail = `it is ${status}, ${orderIds.has(id) ? 'with an' : 'without its'} order`;
    yield { rule, subject: `Request ${id}`, detail };
  }
}

export function* nothingAcknowledgedIsUndone(evidence: Evidence): Generator<Breach> {
  const { history, orders, requests } = evidence;
  const tickets = statusesById(orders.flatMap((order) => order.tickets));
  const told = [
    ...history
      .done('cancelOrder', 'cancelChange')
      .flatMap(({ answer }) => answer.tickets.map(({ id }) => ({ id, may: ['cancelled'] }))),
    ...history
      .done('refund')
      .flatMap(({ input }) => input.body.ticketIds.map((id) => ({ id, may: ['refunded'] }))),
    ...history
      .done('change')
      .filter(({ answer }) => answer.status === 'completed')
      .flatMap(({ answer }) => answer.replacedTicketIds.map((id) => ({ id, may: ['changed'] }))),
    ...history
      .done('listOrders')
      .flatMap(({ answer }) => answer.orders.flatMap((order) => order.tickets))
      .filter(({ status }) => status === 'paid')
      .map(({ id }) => ({ id, may: ['paid', 'refunded', 'changed'] })),
    ...history.done('withdraw').map(({ answer }) => ({ id: answer.id, may: ['withdrawn'] })),
  ];
  const now = new Map([...tickets, ...statusesById(requests)]);
  for (const { id, may } of told) {
    const status = now.get(id) ?? 'gone';
    if (may.includes(status)) continue;
    const detail = `its buyer was told ${String(may[0])}, and it is ${status}`;
    yield { rule: 'acknowledged but undone', subject: id, detail };
  }
}

export function* keysActOnce({ history, orders, requests }: Evidence): Generator<Breach> {
  const answers = history.done('book', 'wait', 'change', 'refund');
  for (const [key, same] of groupBy(answers, ({ input }) => input.idempotencyKey)) {
    const outcomes = new Set(
      same.map(({ answer }) => ('id' in answer ? answer.id : answer.amount)),
    );
    if (outcomes.size === 1) continue;
    yield { rule: 'done twice', subject: `Key ${key}`, detail: [...outcomes].join(' and ') };
  }
  const requestIds = new Set(requests.map(({ id }) => id));
  const booked = orders.filter(({ id }) => !requestIds.has(id));
  yield* unexplained('orders', booked, history.all('book'));
  yield* unexplained('waitlist requests', requests, history.all('wait'));
}

/** An account has at most one thing for each key that succeeded, or may have. */
function* unexplained(
  kind: string,
  things: Owned<object>[],
  operations: Operation<'book' | 'wait'>[],
): Generator<Breach> {
  const hopeful = groupBy(
    operations.filter(({ outcome }) => outcome !== 'refused'),
    ({ accountId }) => accountId,
  );
  for (const [accountId, { length }] of groupBy(things, (thing) => thing.accountId)) {
    const keys = new Set(hopeful.get(accountId)?.map(({ input }) => input.idempotencyKey));
    if (length <= keys.size) continue;
    const detail = `it has ${length} ${kind} from ${keys.size} keys`;
    yield { rule: 'done twice', subject: `Account ${accountId}`, detail };
  }
}
