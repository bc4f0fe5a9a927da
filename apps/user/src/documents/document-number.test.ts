import fc from 'fast-check';
import { checkDocument, maskNumber, withCheckCharacter } from './document-number.js';

const residentId = (number: string) => checkDocument({ type: 'resident-id', number });

it('reads the example of GB 11643, however it is spaced', () => {
  expect(residentId('110105 1949-12-31 002x')).toEqual({
    type: 'resident-id',
    number: '11010519491231002X',
    birthDate: '1949-12-31',
  });
});

it('catches any one mistyped digit of a resident ID', () => {
  const digits = fc.stringMatching(/^19\d{4}19900101\d{3}$/);
  const place = fc.integer({ min: 0, max: 16 });
  const slip = fc.integer({ min: 1, max: 9 });
  fc.assert(
    fc.property(digits, place, slip, (body, index, by) => {
      const number = withCheckCharacter(body);
      const digit = (Number(number[index]) + by) % 10;
      expect(residentId(number).number).toBe(number);
      expect(() => residentId(number.slice(0, index) + digit + number.slice(index + 1))).toThrow();
    }),
    { seed: 1 },
  );
});

it.each([
  ['passport', 'e 0000 0001', 'E00000001'],
  ['hk-macao-permit', 'h0000000102', 'H00000001'],
  ['taiwan-permit', '0000000103', '00000001'],
  ['foreign-resident-card', 'xxx000090010101', 'XXX000090010101'],
  ['foreign-resident-card', ...Array(2).fill(withCheckCharacter('91900019900101001'))],
])('stores the %s %s as %s', (type: any, number, stored) => {
  expect(checkDocument({ type, number }).number).toBe(stored);
});

it.each([
  ['resident-id', withCheckCharacter('19000019900229001'), /not a birth date/],
  ['resident-id', '190000900101001', /17 digits/],
  ['passport', withCheckCharacter('19000019900101001'), /5 to 17/],
  ['hk-macao-permit', 'X00000001', /H or M/],
  ['taiwan-permit', '0001', /8 digits/],
] as const)('says what is wrong with the %s %s', (type, number, cause) => {
  expect(() => checkDocument({ type, number })).toThrow(cause);
});

it('masks most of a number of any length', () => {
  expect(['AB123', 'E12345678'].map(maskNumber)).toEqual(['A***3', 'E1*****78']);
});
