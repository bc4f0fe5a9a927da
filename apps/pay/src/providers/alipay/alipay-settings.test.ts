import { generateKeyPairSync } from 'node:crypto';
import { alipaySettings } from './alipay-settings.js';

const setting = alipaySettings.RAILHEAD_ALIPAY_PRIVATE_KEY;
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const pem = (type: 'pkcs1' | 'pkcs8') => privateKey.export({ format: 'pem', type }).toString();

it.each(['pkcs1', 'pkcs8'] as const)('reads a %s key however it was pasted', (type) => {
  const base64 = privateKey.export({ format: 'der', type }).toString('base64');
  for (const text of [pem(type), pem(type).replaceAll('\n', '\\n'), ` ${base64}\r\n`]) {
    expect(setting.parse(text)).toBe(pem('pkcs8').trim());
  }
});

it('refuses what is no key', () => {
  expect(() => setting.parse('key.pem')).toThrow('must be an RSA key');
});
