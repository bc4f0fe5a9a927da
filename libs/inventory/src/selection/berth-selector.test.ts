import { Pool } from '../index.js';
import { HARD_SLEEPER, layoutOf, poolWithOnly, sell, sellTo } from '../trains.fixture.js';

const layout = layoutOf(HARD_SLEEPER);
const [adult, senior] = [{ senior: false }, { senior: true }];

test('a party shares a bay', () => {
  expect(sellTo(poolWithOnly(layout, '01/02M 01/02U 01/03M 01/05L 01/05U 01/06L'), 3).names).toBe(
    '01/05U 01/05L 01/06L',
  );
});

test('a party too big for a bay takes two neighbouring ones', () => {
  const { seats } = sellTo(Pool.empty(layout, 1), 9);
  expect(new Set(seats.flat().map(({ seat }) => layout.rowOf[seat]))).toEqual(new Set([0, 1]));
});

test('seniors get the lower berths of their bay, then the middle ones', () => {
  expect(sell(Pool.empty(layout, 1), { party: [adult, senior, senior, senior] }).names).toBe(
    '01/01U 01/01L 01/02L 01/01M',
  );
});

test('a bay with a lower berth is chosen for a senior', () => {
  const pool = poolWithOnly(layout, '01/01M 01/01U 01/09L 01/10U');
  expect(sell(pool, { party: [adult, senior] }).names).toBe('01/10U 01/09L');
});

test('others leave the lower berths until last', () => {
  const pool = Pool.empty(layout, 1);
  const sold = Array.from({ length: 44 }, () => sell(pool).names);
  expect(sold.filter((name) => name.endsWith('L'))).toEqual([]);
});

test('wished levels are given in passenger order, across bays if need be', () => {
  const pool = poolWithOnly(layout, '01/01L 01/01U 01/03L 01/21L');
  expect(sellTo(pool, 3, { berths: ['lower', 'upper', 'lower'] })).toMatchObject({
    names: '01/01L 01/01U 01/03L',
    wishMet: true,
  });
  expect(sellTo(pool, 1, { berths: ['middle'], required: true }).outcome).toBe('wish_unavailable');
  expect(sellTo(pool, 1, { berths: ['middle'] })).toMatchObject({
    names: '01/21L',
    wishMet: false,
  });
});

test('companions join an exact berth in its bay', () => {
  const preferences = { seats: [{ carriage: '01', seat: '07U' }] };
  expect(sell(Pool.empty(layout, 1), { party: [adult, senior], preferences }).names).toBe(
    '01/07U 01/07L',
  );
});
