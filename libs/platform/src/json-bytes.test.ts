import fc from 'fast-check';
import { joinBytes, jsonBytes, pinJson } from './json-bytes.js';

const objects = fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: 'grapheme', maxDepth: 2 }));
const asRead = (value: unknown) => JSON.parse(JSON.stringify(value));

test('pinning a value or a field changes nothing that is read back', () => {
  fc.assert(
    fc.property(objects, fc.string(), objects, (rest, key, field) => {
      const whole = { ...rest, [key]: pinJson(field) };
      expect(JSON.parse(jsonBytes(whole).toString())).toEqual(asRead(whole));
      expect(JSON.parse(jsonBytes(field).toString())).toEqual(asRead(field));
    }),
    { seed: 1 },
  );
});

test('lines are joined as text would be', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' })), (texts) => {
      expect(
        joinBytes(
          texts.map((text) => Buffer.from(text)),
          '\n',
        ).toString(),
      ).toBe(texts.join('\n'));
    }),
    { seed: 1 },
  );
});
