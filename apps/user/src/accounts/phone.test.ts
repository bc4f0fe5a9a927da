import fc from 'fast-check';
import { readPhone } from './phone.js';

it('reads every Chinese mobile number, with or without its country code', () => {
  const prefixes = Array.from({ length: 70 }, (_, index) => String(130 + index));
  fc.assert(
    fc.property(fc.stringMatching(/^\d{8}$/), (rest) => {
      for (const prefix of prefixes) {
        const readings = ['', '+86 ', '86'].map((code) => readPhone(code + prefix + rest, 'CN'));
        expect(readings).toEqual(Array(3).fill(`+86${prefix}${rest}`));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

it('needs a + on a foreign number, and on any number if the operator names no region', () => {
  expect(readPhone('+1 (202) 555-0100', 'CN')).toBe('+12025550100');
  expect(readPhone('202 555 0100', 'US')).toBe('+12025550100');
  expect(readPhone('202 555 0100', undefined)).toBeUndefined();
});
