import { createHash, randomBytes } from 'node:crypto';

/** 144 random bits: a staff password, a client's key or the token of an emailed link. */
export function newSecret(): string {
  return randomBytes(18).toString('base64url');
}

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}
