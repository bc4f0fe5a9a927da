import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { IdentityDocument } from '#contracts';
import { keysSetting, secretSetting, Settings } from '#platform';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

interface NamedKey {
  name: string;
  key: Buffer;
}

function derive(secret: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, '', purpose, bytes));
}

/** Tells keys apart without giving them away. */
export function documentKeyName(secret: string): string {
  return derive(secret, 'document key name', 4).toString('hex');
}

function namedKey(secret: string): NamedKey {
  return { name: documentKeyName(secret), key: derive(secret, 'document key', 32) };
}

/** Holds the keys that keep document numbers out of the database in clear. */
@Injectable()
export class DocumentVault {
  private readonly current: NamedKey;
  private readonly accepted: NamedKey[];
  private readonly fingerprintKey: Buffer;

  constructor(settings: Settings) {
    const { RAILHEAD_DOCUMENT_KEY, RAILHEAD_FINGERPRINT_KEY } = settings.read({
      RAILHEAD_DOCUMENT_KEY: keysSetting,
      RAILHEAD_FINGERPRINT_KEY: secretSetting,
    });
    this.current = namedKey(RAILHEAD_DOCUMENT_KEY[0]);
    this.accepted = RAILHEAD_DOCUMENT_KEY.map(namedKey);
    this.fingerprintKey = derive(RAILHEAD_FINGERPRINT_KEY, 'fingerprint key', 32);
  }

  get currentKeyName(): string {
    return this.current.name;
  }

  fingerprint({ type, number }: IdentityDocument): string {
    const hash = createHmac('sha256', this.fingerprintKey).update(`${type} ${number}`).digest();
    return String(hash.readBigInt64BE());
  }

  /** The result starts with the name of its key. */
  seal(number: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.current.key, nonce);
    const parts = [nonce, cipher.update(number), cipher.final(), cipher.getAuthTag()];
    return `${this.current.name}.${Buffer.concat(parts).toString('base64')}`;
  }

  open(sealed: string): string {
    const [keyName = '', encoded = ''] = sealed.split('.');
    const key = this.accepted.find(({ name }) => name === keyName)?.key;
    if (!key) {
      throw new Error(
        `RAILHEAD_DOCUMENT_KEY lacks the key (${keyName}) that sealed stored documents. Add it back, after a comma`,
      );
    }
    const bytes = Buffer.from(encoded, 'base64');
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const number = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    return Buffer.concat([number, decipher.final()]).toString();
  }
}
