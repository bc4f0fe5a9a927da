import { Pool } from '../index.js';
import {
  BUSINESS,
  FIRST,
  HARD_SEAT,
  layoutOf,
  legs,
  poolWithOnly,
  SECOND,
  sell,
  sellTo,
} from '../trains.fixture.js';

const layout = layoutOf(SECOND, SECOND);
const emptyPool = () => Pool.empty(layout, 1);

describe('a party', () => {
  test('of two in business gets 02A and 02C', () => {
    expect(sellTo(Pool.empty(layoutOf(BUSINESS), 1), 2)).toMatchObject({
      names: '01/02A 01/02C',
      wishMet: null,
    });
  });

  test('sits side by side, then across the aisle, in neighbouring rows, in one carriage, anywhere', () => {
    const pool = poolWithOnly(
      layout,
      '01/01A 01/05A 01/09C 01/09D 01/12A 01/13A 01/18F 02/01A 02/07D 02/07F',
    );
    expect([1, 2, 3, 4, 5, 6].map(() => sellTo(pool, 2).names)).toEqual([
      '02/07D 02/07F',
      '01/09C 01/09D',
      '01/12A 01/13A',
      '01/01A 01/05A',
      '01/18F 02/01A',
      '',
    ]);
  });

  test('too big for a row is shared evenly between two', () => {
    expect(sellTo(emptyPool(), 6).names).toBe('01/01A 01/01B 01/01C 01/02A 01/02B 01/02C');
  });

  test('sits together on numbered seats', () => {
    expect(sellTo(poolWithOnly(layoutOf(HARD_SEAT), '01/005 01/006 01/009 01/010'), 2).names).toBe(
      '01/009 01/010',
    );
  });
});

describe('a wish', () => {
  test('for A0 B0 F1 takes two neighbouring rows of one carriage', () => {
    const pool = poolWithOnly(
      layout,
      '01/18A 01/18B 02/01F 02/03A 02/03B 02/05F 02/07A 02/07B 02/08F',
    );
    expect(sellTo(pool, 3, { letters: ['A0', 'B0', 'F1'] })).toMatchObject({
      names: '02/07A 02/07B 02/08F',
      wishMet: true,
    });
  });

  test('for fewer letters than passengers puts the rest beside them', () => {
    expect(sellTo(emptyPool(), 2, { letters: ['F1'] }).names).toBe('01/01F 01/01D');
  });

  test('passes over letters that the class lacks', () => {
    const pool = Pool.empty(layoutOf(FIRST), 1);
    expect(sellTo(pool, 1, { letters: ['B0', 'F0'] })).toMatchObject({
      names: '01/01F',
      wishMet: true,
    });
    expect(sellTo(pool, 2, { letters: ['A0', 'B0'] })).toMatchObject({
      names: '01/01A 01/01C',
      wishMet: false,
    });
  });

  test('for a window, an aisle or a carriage holds for everyone', () => {
    expect(sellTo(emptyPool(), 2, { position: 'window' }).names).toBe('01/01A 01/01F');
    expect(sellTo(emptyPool(), 2, { position: 'aisle', carriage: '02' }).names).toBe(
      '02/01C 02/01D',
    );
  });

  test('for exact seats takes those of its class, in order and once each', () => {
    const seats = [
      ['09', '01A'],
      ['02', '09F'],
      ['02', '09F'],
      ['01', '03B'],
    ].map(([carriage, seat]) => ({ carriage, seat }));
    const pool = emptyPool();
    expect(sellTo(pool, 3, { seats })).toMatchObject({
      names: '02/09F 01/03B 02/09D',
      wishMet: true,
    });
    expect(sellTo(pool, 1, { seats, required: true }).outcome).toBe('wish_unavailable');
  });

  test('for a seat that does not exist is not met', () => {
    expect(sellTo(emptyPool(), 1, { seats: [{ carriage: '01', seat: '99A' }] }).wishMet).toBe(
      false,
    );
  });

  test('falls back to as much of it as can be had, unless it is required', () => {
    const pool = poolWithOnly(layout, '01/01B 01/02A 02/01B');
    const wish = { carriage: '02', position: 'window' as const };
    expect(sellTo(pool, 1, { ...wish, required: true }).outcome).toBe('wish_unavailable');
    for (const names of ['01/02A', '02/01B', '01/01B'])
      expect(sellTo(pool, 1, wish)).toMatchObject({ names, wishMet: false });
    expect(sellTo(pool, 1, { ...wish, required: true }).outcome).toBe('sold_out');
  });

  test('that says nothing about seats is no wish', () => {
    expect(
      sellTo(emptyPool(), 1, { berths: ['lower'], letters: [], required: true }).wishMet,
    ).toBeNull();
  });
});

describe('packing', () => {
  test.each([
    ['first-fit', '01/01A'],
    ['fewest-legs', '01/01B'],
    ['tightest-gap', '01/01C'],
  ] as const)('%s chooses %s', (packing, names) => {
    const pool = Pool.empty(layout, 8);
    pool.take(1, legs(3, 8));
    pool.take(2, legs(0, 1));
    pool.take(2, legs(2, 3));
    expect(sell(pool, { legs: legs(1, 2), packing }).names).toBe(names);
  });

  test('first fit fills carriages evenly', () => {
    const pool = Pool.empty(layoutOf(SECOND, { ...SECOND, rows: 9 }), 1);
    for (let sold = 0; sold < 45; sold++) sell(pool, { packing: 'first-fit' });
    expect(['01', '02'].map((carriage) => pool.count(legs(0, 1), undefined, { carriage }))).toEqual(
      [60, 30],
    );
  });
});
