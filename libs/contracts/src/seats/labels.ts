import { z } from 'zod';

/** Text as people type it: in either case, with full-width digits or stray spaces. */
export const typedLabelSchema = z.string().max(16).normalize('NFKC').trim().toUpperCase();

/** "2A" is written "02A", and a seat without a letter has three digits: "017". */
export function seatLabel(number: number, letter = ''): string {
  return String(number).padStart(letter === '' ? 3 : 2, '0') + letter;
}

function padSeatLabel(label: string): string {
  const [, number, letter] = /^(\d+)([A-Z]?)$/.exec(label) ?? [];
  return number === undefined ? label : seatLabel(Number(number), letter);
}

export const seatLabelSchema = typedLabelSchema
  .regex(/^\d{1,4}[A-Z]?$/, 'A seat is a number and perhaps a letter, such as "02A" or "117"')
  .overwrite(padSeatLabel);

// YAML reads an unquoted 07 as a number.
export const carriageNumberSchema = z
  .union([typedLabelSchema.min(1), z.int().min(0).max(999)])
  .transform((number) =>
    String(number).replace(/^0*(\d+)$/, (_, digits: string) => digits.padStart(2, '0')),
  )
  .pipe(z.string());

export const seatClassNameSchema = z.string().min(1).max(40);

export const berthLevelSchema = z.enum(['lower', 'middle', 'upper']);
export type BerthLevel = z.infer<typeof berthLevelSchema>;

export const seatPositionSchema = z.enum(['window', 'aisle']);

export const accommodationSchema = z.enum(['seats', 'berths', 'standing']);
export type Accommodation = z.infer<typeof accommodationSchema>;
