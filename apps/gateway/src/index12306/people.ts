import {
  Problem,
  type DocumentType,
  type IdentityDocument,
  type PassengerCategory,
  type Profile,
} from '#contracts';
import { codedSchema } from './translation.js';

/** In the order of `discountType`, `userType` and `ticketType`. */
const CATEGORIES: PassengerCategory[] = ['adult', 'child', 'student', 'disabled-service-member'];
const RESIDENT_ID: DocumentType = 'resident-id';

export const categorySchema = codedSchema(CATEGORIES);
export const idTypeSchema = codedSchema([RESIDENT_ID]);

/** The client shows 1, "reviewed", as a failed review. */
export const VERIFY_STATUS = 0;

export function categoryCodeOf(category: PassengerCategory): number {
  return CATEGORIES.indexOf(category);
}

/** Our services mask the number. No other kind of document has a code. */
export function documentFields(document: IdentityDocument | null): object {
  return { idType: document?.type === RESIDENT_ID ? 0 : null, idCard: document?.number ?? null };
}

export function nationalPhone(phone: string | null): string | null {
  return phone?.replace(/^\+86/, '') ?? null;
}

export function maskedPhone(phone: string | null): string | null {
  return nationalPhone(phone)?.replace(/.{4}(?=.{4}$)/, '****') ?? null;
}

/** The token says whose account it is. A request that names another is not done to this one. */
export function requireOwn(profile: Profile, username: string | undefined): void {
  if (username === undefined || username === profile.username) return;
  throw new Problem('forbidden', `You are logged in as ${profile.username}, not ${username}`);
}
