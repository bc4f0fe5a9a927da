import type { Settings } from '#platform';
import { DocumentVault } from './document-vault.js';

function vaultWith(...keys: string[]) {
  const read = () => ({ RAILHEAD_DOCUMENT_KEY: keys, RAILHEAD_FINGERPRINT_KEY: keys[0] });
  return new DocumentVault({ read } as unknown as Settings);
}

const vault = vaultWith('one');
const passport = { type: 'passport', number: '00000001' } as const;

it('seals a number differently each time, and opens it again', () => {
  const sealed = [vault.seal('TEST01'), vault.seal('TEST01')];
  expect(sealed[0]).not.toBe(sealed[1]);
  expect(sealed.map((each) => vault.open(each))).toEqual(['TEST01', 'TEST01']);
});

it('refuses what was altered, or sealed with another key', () => {
  const sealed = vault.seal('TEST01');
  const altered = sealed.slice(0, 26) + (sealed[26] === 'A' ? 'B' : 'A') + sealed.slice(27);
  expect(() => vault.open(altered)).toThrow(/authenticate/);
  expect(() => vaultWith('two').open(sealed)).toThrow(/lacks the key/);
});

it('opens with any of its keys, and seals with the first', () => {
  const rotated = vaultWith('two', 'one');
  expect(rotated.open(vault.seal('TEST01'))).toBe('TEST01');
  expect(vaultWith('two').open(rotated.seal('TEST01'))).toBe('TEST01');
});

it('fingerprints by key, type and number', () => {
  const fingerprint = vault.fingerprint(passport);
  expect(vaultWith('one').fingerprint(passport)).toBe(fingerprint);
  expect(vaultWith('two').fingerprint(passport)).not.toBe(fingerprint);
  expect(vault.fingerprint({ ...passport, type: 'taiwan-permit' })).not.toBe(fingerprint);
});
