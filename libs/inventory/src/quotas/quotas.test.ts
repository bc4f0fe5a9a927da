import { salesChannelSchema, type Quota } from '#contracts';
import { checkQuota, Pool, Quotas } from '../index.js';
import { layoutOf, legs, SECOND } from '../trains.fixture.js';

const layout = layoutOf(SECOND, SECOND);
const HOUR = 3_600_000;
const DEPARTURE = 100 * HOUR;
const second = (quota) => ({ seatClass: 'second', ...quota });
const quotasOf = (...quotas) =>
  new Quotas(layout, quotas.map(second), ['A', 'B', 'C', 'D'], DEPARTURE);

function countFor(quotas: Quotas, buyer = {}) {
  const whole = { legs: legs(0, 3), channel: 'web' as const, now: 0, ...buyer };
  return Pool.empty(layout, 3).count(whole.legs, quotas.accessFor(whole));
}

test.each([[7], [['station', 'web', 'phone']]])(
  'channels %j are station, web and phone',
  (channels) => {
    const quotas = quotasOf({ seats: 30, channels });
    expect(salesChannelSchema.options.map((channel) => countFor(quotas, { channel }))).toEqual([
      180, 180, 180, 150, 150,
    ]);
  },
);

test('a block is kept for its boarding stations and destinations', () => {
  const quotas = quotasOf({ carriages: ['02'], from: ['A'], to: ['C', 'D'] });
  expect(
    [legs(0, 2), legs(0, 1), legs(1, 3)].map((trip) => countFor(quotas, { legs: trip })),
  ).toEqual([180, 90, 90]);
});

test('a block opens to everyone at its time', () => {
  const quotas = quotasOf(
    { seats: 10, channels: 1, opensMinutesBefore: 60 },
    { seats: 5, channels: 1, opensMinutesBefore: 120 },
  );
  expect(quotas.openings).toEqual([98 * HOUR, 99 * HOUR]);
  expect([98 * HOUR - 1, 98 * HOUR, 99 * HOUR].map((now) => countFor(quotas, { now }))).toEqual([
    165, 170, 180,
  ]);
});

test('a number of seats comes from the rear, outside other blocks', () => {
  const { blocks } = quotasOf({ seats: 2 }, { carriages: ['02'] }, { seats: 1 });
  expect([blocks[0]?.seats, blocks[2]?.seats]).toEqual([[88, 89], [87]]);
});

test('a carriage named by two quotas is open to the buyers of either', () => {
  const quotas = quotasOf({ carriages: ['01'], channels: 1 }, { carriages: ['01'], channels: 2 });
  expect(['station', 'web', 'phone'].map((channel) => countFor(quotas, { channel }))).toEqual([
    180, 180, 90,
  ]);
});

test('no seats are kept for another class or for a trip that the run does not make', () => {
  const quotas = quotasOf(
    { seatClass: 'first', channels: 1 },
    { from: ['Z'] },
    { from: ['C'], to: ['B'] },
  );
  expect([quotas.blocks, countFor(quotas)]).toEqual([[], 180]);
});

test('a quota that does not fit says why', () => {
  const checkAlone = (quota: Quota) => checkQuota(layout, quota, [quota]);
  expect(checkAlone(second({ seats: 180 }))).toBeUndefined();
  expect(checkAlone(second({ carriages: ['09'] }))).toBe(
    'Class "second" is not in carriage 09, only in 01, 02',
  );
  expect(checkAlone(second({ carriages: ['01'], seats: 91 }))).toBe(
    'The quota needs 91 seats, but class "second" has 90 in carriage 01',
  );
  const both = [second({ seats: 100 }), second({ seats: 100 })];
  expect(both.map((quota) => checkQuota(layout, quota, both))).toEqual([
    undefined,
    'The quota needs 100 seats, but class "second" has 80 outside other quotas',
  ]);
});
