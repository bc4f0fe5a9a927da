import { Problem } from '#contracts';
import type { TransferData } from '#timetable';
import { OPERATOR, stockOn, timetableOf } from '../stock/stock.fixture.js';
import { requestChain } from './request-chain.js';

/** Train 1 reaches B at 09:00. Train 2 leaves `from` for D, `minutes` later. B and C are one city. */
function outcomeOf(from: string, minutes: number, transfers: TransferData[] = [], number = 2) {
  const trains = { 1: { A: 8, B: 9, D: 10 }, 2: { [from]: 9 + minutes / 60, D: 40 } };
  const operator = { ...OPERATOR, cities: { Twin: ['B', 'C'] } };
  const wants = requestChain.run({
    shelf: stockOn(timetableOf(trains, { transfers }), operator).shelf(),
    channel: 'web',
    request: {
      runId: '1_20270104',
      from: 'A',
      to: 'B',
      passengers: [{ passengerId: 'one', seatClass: 'coach' }],
      connections: [{ runId: `${number}_20270104`, from, to: 'D' }],
    },
  });
  return wants instanceof Problem ? wants.message : 'connects';
}

it.each([
  ['B', -30, 'needs at least 20 minutes'],
  ['B', 15, 'The change from 1 at B to 2 at B needs at least 20 minutes'],
  ['B', 30, 'connects'],
  ['B', 24 * 60, 'connects'],
  ['B', 24 * 60 + 15, 'connects'],
  ['C', 105, 'needs at least 120 minutes'],
  ['C', 120, 'connects'],
  ['A', 300, 'is not offered'],
  ['A', 24 * 60 + 15, 'connects'],
])('judges a train from %s, %i minutes after arriving at B', (from, minutes, outcome) => {
  expect(outcomeOf(from, minutes)).toContain(outcome);
});

it.each([
  [{ to: 'B', forbidden: true }, 'is not offered'],
  [{ to: 'B', forbidden: true, toTrain: '3' }, 'connects'],
  [{ to: 'B', seconds: 3600, fromRoute: 'main' }, 'needs at least 60 minutes'],
  [{ to: 'C', seconds: 1800 }, 'connects'],
  [{ to: 'A', seconds: 1800 }, 'connects'],
])("follows the feed's rule %j", (rule, outcome) => {
  expect(outcomeOf(rule.to, 30, [{ from: 'B', ...rule }])).toContain(outcome);
});

it('refuses two parts on one run', () => {
  expect(outcomeOf('B', 30, [], 1)).toContain('on another run');
});
