import {
  BUSINESS,
  FIRST,
  formationOf,
  HARD_SEAT,
  HARD_SLEEPER,
  layoutOf,
  SECOND,
  standingLayout,
} from '../trains.fixture.js';
import { Pool, layoutsOf } from '../index.js';

const labels = (layout, count = layout.size) =>
  Array.from({ length: count }, (_, seat) => layout.place(seat).seat);

test('seats are indexed row by row, without the missing ones', () => {
  const layout = layoutOf(BUSINESS, BUSINESS);
  expect(labels(layout, 5)).toEqual(['01A', '01F', '02A', '02C', '02F']);
  expect(layout.place(7)).toEqual({ carriage: '02', seat: '02A' });
  expect(layout.indexOf('02', '02A')).toBe(7);
  expect(layout.indexOf('02', '01C')).toBeUndefined();
  expect(() => layout.place(10)).toThrow('no seat 10');
});

test('hard seats are numbered, with a short last row', () => {
  const layout = layoutOf(HARD_SEAT);
  expect([layout.size, labels(layout).at(0), labels(layout).at(-1)]).toEqual([118, '001', '118']);
  expect(layout.rows.at(-1)?.sides).toEqual([
    [115, 116, 117],
    [null, null],
  ]);
  expect(Pool.empty(layout, 1).count({ from: 0, to: 1 }, undefined, { position: 'window' })).toBe(
    47,
  );
});

test('berths are named by stack and level, however the levels are listed', () => {
  expect(layoutOf(HARD_SLEEPER).size).toBe(66);
  const soft = layoutOf({ kind: 'berths', seatClass: 'soft', bays: 9, levels: ['upper', 'lower'] });
  expect(labels(soft, 5)).toEqual(['01L', '01U', '02L', '02U', '03L']);
  expect(soft.place(35)).toEqual({ carriage: '01', seat: '18U', berth: 'upper' });
});

test('a standing place has a carriage but no seat', () => {
  expect(standingLayout(2, 3).place(2)).toEqual({ carriage: '02', seat: null });
});

test('the second class in a carriage continues its row numbers', () => {
  const layouts = layoutsOf([
    { number: '01', carriage: BUSINESS },
    { number: '01', carriage: FIRST },
  ]);
  expect(layouts.get('first')?.place(0)).toEqual({ carriage: '01', seat: '03A' });
});

test('a formation is laid out once, and the same after a trip through JSON', () => {
  const formation = formationOf(BUSINESS, SECOND, HARD_SLEEPER);
  expect(layoutsOf(formation)).toBe(layoutsOf(formation));
  expect(layoutsOf(JSON.parse(JSON.stringify(formation)))).toEqual(layoutsOf(formation));
});

test('a class is one kind of accommodation', () => {
  expect(() => layoutOf(SECOND, { ...HARD_SLEEPER, seatClass: 'second' })).toThrow(
    'both seats and berths',
  );
});
