import { Pool, ticketSeats } from '../index.js';
import { layoutOf, legs, SECOND, sellTo, standingLayout } from '../trains.fixture.js';

/** Each of two places is taken on one of two legs. */
function crossed(layout): Pool {
  const pool = Pool.empty(layout, 2);
  pool.take(0, legs(1, 2));
  pool.take(1, legs(0, 1));
  return pool;
}

const twoSeats = layoutOf({ kind: 'seats', seatClass: 'second', rows: 1, pattern: 'AC' });

test('a change of seat is only for a buyer who opts in', () => {
  const pool = crossed(twoSeats);
  expect([pool.count(legs(0, 2)), pool.countWithSeatChanges(legs(0, 2))]).toEqual([0, 1]);
  expect(sellTo(pool, 1).outcome).toBe('sold_out');
  expect(ticketSeats(twoSeats, sellTo(pool, 1, { allowSeatChange: true }).seats[0]!)).toEqual([
    { carriage: '01', seat: '01A', legs: legs(0, 1) },
    { carriage: '01', seat: '01C', legs: legs(1, 2) },
  ]);
});

test('a wish is still reported when seats change', () => {
  const wishMet = (wish) =>
    sellTo(crossed(twoSeats), 1, { allowSeatChange: true, ...wish }).wishMet;
  expect([wishMet({ carriage: '01' }), wishMet({ letters: ['A0'] })]).toEqual([true, false]);
});

test('nobody changes seat while one seat is free throughout', () => {
  expect(sellTo(crossed(layoutOf(SECOND)), 1, { allowSeatChange: true }).seats[0]).toHaveLength(1);
});

test('standing is sold while every leg has room, and shown as one carriage', () => {
  const pool = crossed(standingLayout(1, 1));
  expect(pool.count(legs(0, 2))).toBe(1);
  expect(ticketSeats(pool.layout, sellTo(pool, 1).seats[0]!)).toEqual([
    { carriage: '01', seat: null, legs: legs(0, 2) },
  ]);
  expect(sellTo(pool, 1).outcome).toBe('sold_out');
});

test('standing parties stay together and spread along the train', () => {
  const pool = Pool.empty(standingLayout(10, 10), 1);
  expect([sellTo(pool, 2).names, sellTo(pool, 2).names]).toEqual([
    '01/null 01/null',
    '02/null 02/null',
  ]);
});
