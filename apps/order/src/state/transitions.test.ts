import { keepsSeat, ticketStatusSchema } from '#contracts';
import { CHANGE_TRANSITIONS, move, ORDER_TRANSITIONS, TICKET_TRANSITIONS } from './transitions.js';
import type { Transitions } from './transitions.js';

function reachable<Status extends string>(table: Transitions<Status>, from: Status) {
  const found = new Set(table[from]);
  for (const status of found) for (const next of table[status]) found.add(next);
  return [...found];
}

it.each<[string, Transitions<string>, string]>([
  ['an order', ORDER_TRANSITIONS, 'unpaid'],
  ['a ticket', TICKET_TRANSITIONS, 'unpaid'],
  ['a change', CHANGE_TRANSITIONS, 'requested'],
])('leads %s to every other status, and never back to the first', (_, table, first) => {
  expect([first, ...reachable(table, first)].sort()).toEqual(Object.keys(table).sort());
});

it('gives an order one outcome', () => {
  expect(reachable(ORDER_TRANSITIONS, 'cancelled')).toEqual([]);
  expect(reachable(ORDER_TRANSITIONS, 'expired')).toEqual([]);
  expect(reachable(ORDER_TRANSITIONS, 'paid').sort()).toEqual(['completed', 'paid', 'refunded']);
});

it('never gives a ticket back a seat that it has lost', () => {
  const seatless = ticketStatusSchema.options.filter((status) => !keepsSeat(status));
  expect(seatless.flatMap((status) => reachable(TICKET_TRANSITIONS, status))).toEqual([]);
});

it('refuses a move that is not in the table', () => {
  expect(() => move(ORDER_TRANSITIONS, { id: 'x', status: 'expired' }, 'paid')).toThrow(
    'x cannot go from expired to paid',
  );
});
