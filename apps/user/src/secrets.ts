import { randomBytes } from 'node:crypto';

/** 144 random bits: a staff password, a client's key or the token of an emailed link. */
export function newSecret(): string {
  return randomBytes(18).toString('base64url');
}
