import { dateSchema, Problem, type DocumentType, type IdentityDocument } from '#contracts';

/** A document whose number is well formed, and spelled in the one way that we store it. */
export interface CheckedDocument extends IdentityDocument {
  /** Where the number holds it. */
  birthDate?: string;
}

/** Each pattern's first group is the number. A permit may end in a count of its renewals. */
const FORMATS: Record<DocumentType, { pattern: RegExp; expected: string }> = {
  'resident-id': {
    pattern: /^([1-8]\d{16}[\dX])$/,
    expected: 'A resident ID has 17 digits, the first from 1 to 8, and then a digit or X',
  },
  passport: {
    pattern: /^([A-Z\d]{5,17})$/,
    expected: 'A passport number has 5 to 17 letters and digits',
  },
  'hk-macao-permit': {
    pattern: /^([HM]\d{8})(?:\d\d)?$/,
    expected: 'A Hong Kong or Macao permit has H or M and then 8 digits',
  },
  'taiwan-permit': { pattern: /^(\d{8})(?:\d\d)?$/, expected: 'A Taiwan permit has 8 digits' },
  'foreign-resident-card': {
    pattern: /^(9\d{16}[\dX]|[A-Z]{3}\d{12})$/,
    expected: 'A foreign resident card has 18 characters from a 9, or 3 letters and 12 digits',
  },
};

const CITIZEN_NUMBER_LENGTH = 18;
const WEIGHTS = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];

/** Adds the check character of GB 11643 to 17 digits. */
export function withCheckCharacter(digits: string): string {
  const sum = WEIGHTS.reduce((total, weight, index) => total + weight * Number(digits[index]), 0);
  return digits + '10X98765432'.charAt(sum % 11);
}

/** No refusal repeats the number, since callers may log it. */
export function checkDocument({ type, number: typed }: IdentityDocument): CheckedDocument {
  const { pattern, expected } = FORMATS[type];
  const [, number] = pattern.exec(typed.replace(/[\s\p{Pd}\p{Cf}]/gu, '').toUpperCase()) ?? [];
  if (!number) throw new Problem('invalid_document', expected);
  if (number.length !== CITIZEN_NUMBER_LENGTH) return { type, number };

  if (withCheckCharacter(number.slice(0, -1)) !== number) {
    throw new Problem('invalid_document', 'The number fails its check: look for a mistyped digit');
  }
  const birthDate = `${number.slice(6, 10)}-${number.slice(10, 12)}-${number.slice(12, 14)}`;
  if (!dateSchema.safeParse(birthDate).success) {
    throw new Problem('invalid_document', 'Digits 7 to 14 of the number are not a birth date');
  }
  return { type, number, birthDate };
}

/** Shows little, because a birth date beside it gives away eight more digits of a resident ID. */
export function maskNumber(number: string): string {
  const shown = number.length < 8 ? 1 : 2;
  return number.slice(0, shown) + '*'.repeat(number.length - 2 * shown) + number.slice(-shown);
}
