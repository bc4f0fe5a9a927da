import { toMinorUnits } from '#contracts';
import { stripeScale } from './stripe-amounts.js';

it.each([
  ['USD', 500],
  ['JPY', 5],
  ['ISK', 500],
  ['UGX', 500],
  ['HUF', 500],
  ['KWD', 5000],
])('asks Stripe for 5 %s as %d', (currency, expected) => {
  expect(toMinorUnits(5, currency) * stripeScale(currency)).toBe(expected);
});
