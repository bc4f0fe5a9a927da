import { booked, DEADLINE, evidence, FARE, money, operation, order } from './evidence.fixture.js';
import { breachesIn } from './rules.js';

const broken = (given: Parameters<typeof evidence>[0]) =>
  breachesIn(evidence(given)).map(({ rule }) => rule);
const cancelled = (now: any, at: number) =>
  operation('cancelOrder', at, { params: { id: now.id } }, now);

describe('seats', () => {
  it('may be sold on legs that only meet', () => {
    const first = order('a', 'unpaid');
    expect(broken({ orders: [first, order('b', 'unpaid', { from: 2, to: 3 })] })).toEqual([]);
    expect(broken({ orders: [first, order('b', 'unpaid', { from: 1, to: 3 })] })).toEqual([
      'seat sold twice',
    ]);
  });

  it('may be resold once a cancellation is sent, but not before, though all is well by the end', () => {
    const orders = [order('a', 'cancelled'), order('b', 'unpaid')];
    const resoldAt = (at: number) => [
      booked(orders[0]),
      cancelled(orders[0], 20),
      booked(orders[1], at),
    ];
    expect(broken({ orders, operations: resoldAt(19) })).toEqual([]);
    expect(broken({ orders, operations: resoldAt(10) })).toEqual(['seat sold twice']);
  });

  it('are known to be held past the deadline only if a reading showed it', () => {
    const orders = [order('a', 'refunded'), order('b', 'unpaid')];
    const operations = [booked(orders[0]), booked(orders[1], DEADLINE + 10)];
    const reading = operation('listOrders', DEADLINE + 20, {}, { orders: [order('a', 'paid')] });
    expect(broken({ orders, operations })).toEqual([]);
    expect(broken({ orders, operations: [...operations, reading] })).toEqual(['seat sold twice']);
  });

  it('are counted by the seat, and not for a dead order', () => {
    const orders = [
      order('a', 'unpaid', { to: 1 }),
      order('b', 'unpaid', { from: 1 }),
      order('c', 'expired', { seat: '01C' }),
    ];
    const count = { runId: 'run', seatClass: 'business', from: 'BXP', to: 'IOQ' };
    expect(broken({ orders, counts: [{ ...count, remaining: 1 }] })).toEqual([]);
    expect(broken({ orders, counts: [{ ...count, remaining: 0 }] })).toEqual(['wrong count']);
  });

  it('are not held past the deadline', () => {
    const orders = [order('a', 'unpaid')];
    expect(broken({ orders, dueBy: DEADLINE - 1 })).toEqual([]);
    expect(broken({ orders, dueBy: DEADLINE })).toEqual(['held past its deadline']);
  });
});

it('finds clashing trips of a document that two accounts saved', () => {
  const orders = [order('a', 'unpaid'), order('b', 'unpaid', { seat: '01C' })];
  const sharedDocuments = new Map([
    ['of a', 'X'],
    ['of b', 'X'],
  ]);
  expect(broken({ orders })).toEqual([]);
  expect(broken({ orders, sharedDocuments })).toEqual(['clashing trips']);
});

describe('what was acknowledged', () => {
  const unpaid = order('a', 'unpaid');

  it.each([
    ['missing', []],
    ['on another seat', [order('a', 'unpaid', { seat: '01C' })]],
  ])('is not %s', (_, orders) => {
    expect(broken({ orders, operations: [booked(unpaid)] })).toEqual(['acknowledged but lost']);
  });

  it('is not undone', () => {
    const operations = [booked(unpaid), cancelled(order('a', 'cancelled'), 5)];
    expect(broken({ orders: [unpaid], operations })).toEqual(['acknowledged but undone']);
  });
});

describe('a booking with no answer', () => {
  const timedOut = { ...operation('book', 0, { idempotencyKey: 'key' }), accountId: 'a' };
  const orders = [order('a', 'expired'), order('b', 'expired', { accountId: 'a' })];

  it('may leave no order or one, but not two', () => {
    const leaving = (count: number) =>
      broken({ orders: orders.slice(0, count), operations: [timedOut] });
    expect([0, 1, 2].map(leaving)).toEqual([[], [], ['done twice']]);
  });

  it('is not a refusal, which leaves none', () => {
    const operations = [{ ...timedOut, outcome: 'refused' }];
    expect(broken({ orders: orders.slice(0, 1), operations })).toEqual(['done twice']);
  });
});

describe('money', () => {
  it.each([
    ['paid', FARE, 0, []],
    ['cancelled', FARE, FARE, []],
    ['cancelled', FARE, 0, ['paid for nothing']],
    ['paid', 2 * FARE, 0, ['paid for nothing']],
    ['paid', FARE, FARE, ['not paid for']],
    ['cancelled', FARE, 2 * FARE, ['not paid for']],
  ])('of a %s order, with %d paid and %d refunded, breaks %j', (status, paid, refunded, rules) => {
    expect(broken({ orders: [order('a', status)], ...money('a', paid, refunded) })).toEqual(rules);
  });

  it('is kept as a fee only as the buyer was told, however often', () => {
    const orders = [order('a', 'refunded')];
    const input = { idempotencyKey: 'key', params: { id: 'a' }, body: { ticketIds: ['a ticket'] } };
    const refund = operation('refund', 5, input, { amount: 95, fee: 5 });
    const operations = [booked(orders[0]), refund, refund];
    expect(broken({ orders, operations, ...money('a', FARE, 95) })).toEqual([]);
    expect(broken({ orders, operations, ...money('a', FARE, 90) })).toEqual(['paid for nothing']);
  });

  it.each([
    ['misses a payment', []],
    ['has half of an entry', money('a', FARE).ledger.slice(0, 1)],
  ])('is not in a ledger that %s', (_, ledger) => {
    expect(broken({ orders: [order('a', 'paid')], ...money('a', FARE), ledger })).toEqual([
      'ledger out of balance',
    ]);
  });
});

it('wants the malformed events set aside, and no others', () => {
  const malformedMarks = ['malformed-1'];
  const letters = (message: string) => [{ topic: 'close-due', message, reason: '' }];
  expect(broken({ malformedMarks, deadLetters: letters('{malformed-1') })).toEqual([]);
  expect(broken({ malformedMarks, deadLetters: letters('{}') })).toEqual([
    'good event set aside',
    'malformed event not set aside',
  ]);
});
