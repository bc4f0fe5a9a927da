import { changeFrom } from './typed-cash.js';

it.each([
  ['', 'CNY', 0],
  ['1,000', 'CNY', 99_900],
  ['1,000.50', 'CNY', 99_950],
  ['1 000', 'CNY', 99_900],
  ['63,5', 'CNY', 6250],
  ['¥600', 'CNY', 59_900],
  ['６００元', 'CNY', 59_900],
  ['0.5', 'CNY', -50],
  ['1,000', 'JPY', 900],
  ['1.250', 'KWD', 1150],
])('gives change from "%s" in %s', (typed, currency, change) => {
  expect(changeFrom(typed, { total: 100, currency })).toBe(change);
});

it.each([
  ['1.000', 'CNY'],
  ['63 5', 'CNY'],
  ['1e3', 'CNY'],
  ['-5', 'CNY'],
  ['63.5', 'JPY'],
  ['1,000', 'KWD'],
])('does not guess at "%s" in %s', (typed, currency) => {
  expect(changeFrom(typed, { total: 100, currency })).toBeUndefined();
});
