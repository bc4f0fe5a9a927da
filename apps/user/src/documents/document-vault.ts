import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { IdentityDocument } from '#contracts';
import { secretSetting, Settings } from '#platform';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

function derive(secret: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, '', purpose, bytes));
}

/** Holds the keys that keep document numbers out of the database in clear. */
@Injectable()
export class DocumentVault {
  private readonly key: Buffer;
  private readonly keyName: string;
  private readonly fingerprintKey: Buffer;

  constructor(settings: Settings) {
    const { RAILHEAD_DOCUMENT_KEY, RAILHEAD_FINGERPRINT_KEY } = settings.read({
      RAILHEAD_DOCUMENT_KEY: secretSetting,
      RAILHEAD_FINGERPRINT_KEY: secretSetting,
    });
    this.key = derive(RAILHEAD_DOCUMENT_KEY, 'document key', 32);
    this.keyName = derive(RAILHEAD_DOCUMENT_KEY, 'document key name', 4).toString('hex');
    this.fingerprintKey = derive(RAILHEAD_FINGERPRINT_KEY, 'fingerprint key', 32);
  }

  fingerprint({ type, number }: IdentityDocument): string {
    const hash = createHmac('sha256', this.fingerprintKey).update(`${type} ${number}`).digest();
    return String(hash.readBigInt64BE());
  }

  /** The result starts with the name of its key. */
  seal(number: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, nonce);
    const parts = [nonce, cipher.update(number), cipher.final(), cipher.getAuthTag()];
    return `${this.keyName}.${Buffer.concat(parts).toString('base64')}`;
  }

  open(sealed: string): string {
    const [keyName = '', encoded = ''] = sealed.split('.');
    if (keyName !== this.keyName) {
      throw new Error(
        `RAILHEAD_DOCUMENT_KEY is not the key (${keyName}) that sealed this document`,
      );
    }
    const bytes = Buffer.from(encoded, 'base64');
    const decipher = createDecipheriv(CIPHER, this.key, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const number = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    return Buffer.concat([number, decipher.final()]).toString();
  }
}
