import { createPrivateKey, createPublicKey } from 'node:crypto';
import { z } from 'zod';
import { httpUrlSetting } from '#platform';

/** Alipay's console gives keys as bare base64, and OpenSSL gives PEM. The SDK needs one form. */
function keySetting(toPem: (der: Buffer) => string | Buffer): z.ZodType<string> {
  return z.string().transform((text, context) => {
    try {
      const der = Buffer.from(text.replace(/-----[^-]+-----|\\n/g, ''), 'base64');
      return toPem(der).toString().trim();
    } catch {
      context.addIssue('must be an RSA key, as PEM or base64');
      return text;
    }
  });
}

export const alipaySettings = {
  RAILHEAD_ALIPAY_APP_ID: z.string().trim(),
  RAILHEAD_ALIPAY_SELLER_ID: z.string().trim(),
  RAILHEAD_ALIPAY_PRIVATE_KEY: keySetting((key) =>
    createPrivateKey({ key, format: 'der', type: 'pkcs1' }).export({
      format: 'pem',
      type: 'pkcs8',
    }),
  ),
  RAILHEAD_ALIPAY_PUBLIC_KEY: keySetting((key) =>
    createPublicKey({ key, format: 'der', type: 'spki' }).export({ format: 'pem', type: 'spki' }),
  ),
  RAILHEAD_ALIPAY_URL: httpUrlSetting.default('https://openapi.alipay.com'),
};
