import { z } from 'zod';
import {
  carriageSchema,
  formationSchema,
  preferencesSchema,
  quotaSchema,
  seatFilterSchema,
} from './index.js';

const second = { kind: 'seats', seatClass: 'second', rows: 18, pattern: 'ABC|DF' };

test('seats and carriages are read as people type them', () => {
  const seats = [
    { carriage: 7, seat: '2a' },
    { carriage: '７', seat: ' ０２Ａ' },
    { carriage: '007', seat: '17' },
  ];
  expect(preferencesSchema.parse({ letters: ['a0'], seats })).toEqual({
    letters: ['A0'],
    seats: [
      { carriage: '07', seat: '02A' },
      { carriage: '07', seat: '02A' },
      { carriage: '07', seat: '017' },
    ],
  });
});

test.each([
  [{ pattern: 'ABC||DF' }, 'A pattern is letters'],
  [{ pattern: 'AB|BF' }, 'A letter appears twice'],
  [{ missing: ['19A'] }, '19A is not among 18 rows of ABC|DF'],
  [{ missing: ['1e'] }, '01E is not among'],
])('a carriage with %j is refused', (fault, message) => {
  expect(carriageSchema.safeParse({ ...second, ...fault }).error?.issues[0]?.message).toContain(
    message,
  );
});

test('a class cannot be both seats and standing', () => {
  const carriage = { ...second, standing: { seatClass: 'second', places: 10 } };
  expect(formationSchema.safeParse([{ number: 1, carriage }]).error?.issues[0]?.message).toContain(
    'both seats and standing',
  );
});

test('every input schema can be published as JSON Schema', () => {
  for (const schema of [formationSchema, preferencesSchema, quotaSchema, seatFilterSchema]) {
    expect(z.toJSONSchema(schema, { io: 'input' }).type).toMatch(/array|object/);
  }
});
