import { z } from 'zod';

export const identifier = z
  .string()
  .regex(
    /^[a-z][a-z0-9-]{0,39}$/,
    'An id is up to 40 lower-case letters, digits and hyphens, starting with a letter',
  );

export const label = z.string().trim().min(1).max(200);

export const amount = z.number().min(0).max(100_000_000);

export const percent = z.int().min(0).max(100);

export const roundingStep = amount
  .default(0.5)
  .describe("Round to the nearest multiple of this, and at least to the currency's smallest unit.");

export const timeOfDay = z
  .string()
  .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'Write a time on the 24-hour clock, such as 08:00')
  .overwrite((time) => time.padStart(5, '0'));

export const patterns = z.array(label).min(1).max(20_000);

export function wholeNumber(least: number, most: number, usual: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(least).max(most).default(usual);
}

export function boundedRecord<Value extends z.ZodType>(
  key: z.ZodString,
  value: Value,
  limit: number,
): z.ZodRecord<z.ZodString, Value> {
  return z
    .record(key, value)
    .refine((entries) => Object.keys(entries).length <= limit, `At most ${limit} entries`);
}

export function isAscending(values: readonly number[]): boolean {
  return values.every((value, index) => value > (values[index - 1] ?? -Infinity));
}
