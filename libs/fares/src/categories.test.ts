import { DEFAULT_RULES } from '#contracts';
import { ageOn, categoryOn, isSeniorOn, lacksAdult } from './categories.js';

it.each([
  ['2031-02-28', 14],
  ['2031-03-01', 15],
  ['2032-02-29', 16],
])('someone born on a leap day is, on %s, %d', (date, age) => {
  expect(ageOn('2016-02-29', date)).toBe(age);
});

it.each([
  ['adult', '2016-06-02', 'child'],
  ['student', '2016-06-02', 'child'],
  ['child', '2016-06-01', 'adult'],
  ['student', '2016-06-01', 'student'],
  ['child', undefined, 'adult'],
] as const)('a passenger saved as %s and born %s travels as %s', (category, birthDate, pays) => {
  expect(categoryOn(DEFAULT_RULES, { category, birthDate }, '2030-06-01')).toBe(pays);
});

it('counts a passenger over 60 as a senior', () => {
  const traveller = { category: 'adult', birthDate: '1969-06-01' } as const;
  expect(isSeniorOn(DEFAULT_RULES, traveller, '2030-05-31')).toBe(false);
  expect(isSeniorOn(DEFAULT_RULES, traveller, '2030-06-01')).toBe(true);
});

it('wants an adult with children', () => {
  expect(lacksAdult(DEFAULT_RULES, ['child', 'child'])).toBe(true);
  expect(lacksAdult(DEFAULT_RULES, ['child', 'student'])).toBe(false);
});
