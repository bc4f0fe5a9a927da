import { validate, version } from 'uuid';
import { derivedId, newId } from './ids.js';

test('new ids are distinct version 7 UUIDs, in order', () => {
  const ids = Array.from({ length: 2000 }, newId);
  expect(ids.every((id) => validate(id) && version(id) === 7)).toBe(true);
  expect([...new Set(ids)].sort()).toEqual(ids);
});

test('a derived id depends on its parent and purpose alone', () => {
  const parent = newId();
  expect(derivedId(parent, 'refund')).toBe(derivedId(parent, 'refund'));
  expect(derivedId(parent, 'refund')).not.toBe(derivedId(parent, 'fee'));
});
