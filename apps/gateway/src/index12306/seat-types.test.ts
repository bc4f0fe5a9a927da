import { classesOnSale, seatTypeOf } from './seat-types.js';

const classes = {
  standard: { zh: '二等座' },
  first: { en: 'First class' },
  couchette: { en: 'Couchette' },
  bicycle: { en: 'Bicycle' },
};

it('knows a class by its Chinese name or its id, and calls the rest "other"', () => {
  expect(Object.keys(classes).map((id) => seatTypeOf(classes, id))).toEqual([2, 1, 14, 14]);
});

it('sells one class under each code', () => {
  expect(Object.fromEntries(classesOnSale(classes))).toEqual({
    1: 'first',
    2: 'standard',
    14: 'couchette',
  });
});
