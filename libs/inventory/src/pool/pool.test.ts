import { seatMapSchema } from '#contracts';
import { Pool, seatMap } from '../index.js';
import {
  BUSINESS,
  HARD_SLEEPER,
  layoutOf,
  legs,
  SECOND,
  sell,
  standingLayout,
} from '../trains.fixture.js';

const oneSeat = layoutOf({ kind: 'seats', seatClass: 'second', rows: 1, pattern: 'A' });

test('a seat sold from the 3rd to the 15th of 18 stops stays on sale before and after', () => {
  const pool = Pool.empty(oneSeat, 17);
  pool.take(0, legs(2, 14));
  expect(pool.freePerLeg().filter((free) => free === 0)).toHaveLength(12);
  expect(
    [legs(0, 2), legs(14, 17), legs(0, 3), legs(13, 17)].map((trip) => pool.count(trip)),
  ).toEqual([1, 1, 0, 0]);
});

test('B to D takes B-C and C-D', () => {
  const pool = Pool.empty(oneSeat, 6);
  pool.take(0, legs(1, 3));
  expect(pool.freePerLeg()).toEqual([1, 0, 0, 1, 1, 1]);
});

test('cancelling A to B does not bring back A to C while B to C is sold', () => {
  const pool = Pool.empty(oneSeat, 6);
  pool.take(0, legs(0, 1));
  pool.take(0, legs(1, 2));
  pool.release(0, legs(0, 1));
  expect([pool.count(legs(0, 1)), pool.count(legs(0, 2))]).toEqual([1, 0]);
});

test('1,000 seats and five stops yield 4,000 one-leg tickets or 1,000 end to end', () => {
  const layout = layoutOf(...Array(10).fill({ ...SECOND, rows: 20 }));
  const ticketsFor = (trips) => {
    const pool = Pool.empty(layout, 4);
    let tickets = 0;
    while (sell(pool, { legs: trips[tickets % trips.length] }).outcome === 'seated') tickets++;
    return tickets;
  };
  expect(ticketsFor([legs(2, 3), legs(0, 1), legs(3, 4), legs(1, 2)])).toBe(4000);
  expect(ticketsFor([legs(0, 4)])).toBe(1000);
});

test('a refused take or release changes nothing', () => {
  const pool = Pool.empty(oneSeat, 4);
  pool.take(0, legs(1, 2));
  expect(() => pool.take(0, legs(0, 3))).toThrow('already taken');
  expect(() => pool.release(0, legs(1, 3))).toThrow('not taken');
  expect(() => pool.take(1, legs(0, 1))).toThrow('no seat 1');
  for (const trip of [legs(2, 2), legs(3, 2), legs(-1, 1), legs(2, 5), legs(2.5, 4)]) {
    expect(() => pool.take(0, trip)).toThrow('no trip');
  }
  expect(pool.freePerLeg()).toEqual([1, 0, 1, 1]);
});

test('the stored bytes are a padded bitmap for each leg', () => {
  const layout = layoutOf({ ...SECOND, rows: 7 });
  const pool = Pool.empty(layout, 2);
  pool.take(0, legs(0, 2));
  pool.take(31, legs(0, 1));
  pool.take(33, legs(1, 2));
  const bytes = [1, 0, 0, 128, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0];
  expect([...pool.toBytes()]).toEqual(bytes);
  const unaligned = Uint8Array.of(9, ...bytes).subarray(1);
  expect(Pool.fromBytes(layout, 2, unaligned)).toEqual(pool);
  expect(() => Pool.fromBytes(layout, 3, unaligned)).toThrow('24 bytes, not 16');
});

test('a clone is independent', () => {
  const pool = Pool.empty(oneSeat, 1);
  pool.clone().take(0, legs(0, 1));
  expect(pool.isFree(0, legs(0, 1))).toBe(true);
});

test('seats are counted by letter, carriage, position and level', () => {
  const pool = Pool.empty(layoutOf(SECOND, SECOND), 17);
  pool.take(pool.layout.indexOf('02', '05F')!, legs(13, 15));
  const count = (filter, trip = legs(2, 14)) => pool.count(trip, undefined, filter);
  expect([
    count({ letter: 'F' }),
    count({ letter: 'F' }, legs(2, 13)),
    count({ letter: 'E' }),
  ]).toEqual([35, 36, 0]);
  expect([count({ carriage: '02' }), count({ carriage: '02', letter: 'F' })]).toEqual([89, 17]);
  expect([count({ position: 'window' }), count({ position: 'aisle' })]).toEqual([71, 72]);
  expect(
    Pool.empty(layoutOf(HARD_SLEEPER), 1).count(legs(0, 1), undefined, { berth: 'lower' }),
  ).toBe(22);
});

test('the seat map shows sides, missing seats and what is free for the trip', () => {
  const pool = Pool.empty(layoutOf(BUSINESS), 2);
  pool.take(0, legs(0, 1));
  pool.take(1, legs(1, 2));
  const { carriages } = seatMapSchema.parse(seatMap(pool, legs(0, 1)));
  expect(carriages).toMatchObject([{ carriage: '01', free: 4 }]);
  expect(carriages[0]?.rows[0]?.sides).toEqual([
    [{ seat: '01A', letter: 'A', free: false }, null],
    [{ seat: '01F', letter: 'F', free: true }],
  ]);
});

test('the seat map shows stacks of berths, and only a number for standing', () => {
  const berths = seatMap(Pool.empty(layoutOf(HARD_SLEEPER), 1), legs(0, 1));
  expect(berths.carriages[0]?.rows[0]?.sides[1]?.[2]).toEqual({
    seat: '02U',
    berth: 'upper',
    free: true,
  });
  expect(seatMap(Pool.empty(standingLayout(30), 1), legs(0, 1))).toEqual({
    kind: 'standing',
    carriages: [{ carriage: '01', free: 30, rows: [] }],
  });
});
