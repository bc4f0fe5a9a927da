import { History, type Attempt, type Window } from '../history.js';
import { judgeAvailability } from './availability.js';

const down = (fault: string): Window => ({
  fault,
  from: 0,
  to: 12_000,
  down: { from: 0, to: 10_000 },
});
const call = (name: string, attempt: Partial<Attempt>): any => ({
  name,
  attempts: [{ from: 1000, to: 1100, ...attempt }],
});
const UNAVAILABLE = { status: 503, code: 'unavailable', retryAfter: '1' };

const broken = (windows: Window[], ...calls: any[]) =>
  judgeAvailability(new History(calls, windows)).breaches.map(({ rule }) => rule);

it.each(['redis-down', 'kafka-down', 'pay-down'])('wants booking to go on with %s', (fault) => {
  const soldOut = call('book', { status: 409, code: 'sold_out' });
  expect(broken([down(fault)], call('book', { status: 201 }), soldOut)).toEqual([]);
  for (const calls of [[call('book', UNAVAILABLE)], [call('book', {})], Array(200).fill(soldOut)]) {
    expect(broken([down(fault)], ...calls)).toEqual(['book did not go on']);
  }
});

it('wants search to go on without the pay service, but not paying', () => {
  const calls = [call('search', UNAVAILABLE), call('payOrder', UNAVAILABLE)];
  expect(broken([down('pay-down')], ...calls)).toEqual(['search did not go on']);
});

it('judges no call that another fault may have failed', () => {
  const windows = [down('kafka-down'), { fault: 'kill-ticket', from: 500, to: 2000 }];
  const calls = [1000, 9000].map((from) => call('book', { ...UNAVAILABLE, from, to: from + 1 }));
  const { judged, breaches } = judgeAvailability(new History(calls, windows));
  expect(judged).toEqual({ 'kafka-down': 1 });
  expect(breaches).toHaveLength(1);
});

describe('with PostgreSQL down', () => {
  const windows = [down('postgres-down')];

  it.each([
    ['has no Retry-After', { status: 503 }],
    ['is a success', { status: 201 }],
    ['is slow', { ...UNAVAILABLE, to: 4000 }],
    ['waits for it to come back', { status: 201, to: 11_000 }],
  ])('refuses an answer that %s', (_, attempt) => {
    expect(broken(windows, call('book', attempt))).toEqual(['no quick 503']);
  });

  it('allows for a machine on which even a search is slow', () => {
    const search = call('search', { status: 200, to: 2500 });
    expect(broken(windows, call('book', { ...UNAVAILABLE, to: 4000 }), search)).toEqual([]);
  });
});

it('never accepts a 500', () => {
  expect(broken([], call('refund', { status: 500 }))).toEqual(['internal error']);
});
