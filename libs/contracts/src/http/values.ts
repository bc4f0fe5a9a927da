import { z } from 'zod';

export const idSchema = z.uuid().toLowerCase();
export const byId = z.object({ id: idSchema });

export const instantSchema = z.string().meta({ format: 'date-time' });
export const dateSchema = z
  .string()
  .overwrite(withIsoSpelling)
  .check(z.iso.date('Write a date with the year first, such as 2030-01-31'))
  // PostgreSQL has no year 0, and the day after 9999 has no four-digit year.
  .refine((date) => date === '' || (date >= '1900' && date < '3000'), {
    error: 'The year must lie between 1900 and 2999',
  });
export const amountSchema = z.int().describe('In minor units of the currency');

const YEAR_FIRST = /^(\d{4})(?:[\p{Pd}/.。年](\d\d?)[\p{Pd}/.。月](\d\d?)[日号]?|(\d\d)(\d\d))$/u;
/** Not those between digits: "2030 1 11" could be read two ways without them. */
const SPACES = /(?<!\d)\s|\s(?!\d)/g;

/** Any spelling with the year first. Others are ambiguous, and are left to be refused. */
function withIsoSpelling(text: string): string {
  const [, ...parts] = YEAR_FIRST.exec(text.normalize('NFKC').replace(SPACES, '')) ?? [];
  return parts
    .filter(Boolean)
    .map((part) => part.padStart(2, '0'))
    .join('-');
}

/** Text as people type it: full-width forms are folded and the ends trimmed. */
export function typedText(maxLength: number): z.ZodString {
  return z.string().max(maxLength).normalize('NFKC').trim().min(1);
}

export const pagingSchema = z.object({
  page: z.coerce.number().int().min(1).max(100_000).default(1),
  pageSize: z.coerce.number().int().min(1).max(100).default(20),
});
export type Paging = z.infer<typeof pagingSchema>;

export function pageWindow({ page, pageSize }: Paging): { skip: number; take: number } {
  return { skip: (page - 1) * pageSize, take: pageSize };
}

/** Spread beside the list in a paged answer. */
export const pageFields = { page: z.int(), pageSize: z.int(), total: z.int() };
