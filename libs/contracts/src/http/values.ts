import { z } from 'zod';

export const idSchema = z.uuid().toLowerCase();
export const byId = z.object({ id: idSchema });

export const instantSchema = z.string().meta({ format: 'date-time' });
export const dateSchema = z.iso.date();
export const amountSchema = z.int().describe('In minor units of the currency');

/** Text as people type it: full-width forms are folded and the ends trimmed. */
export function typedText(maxLength: number): z.ZodString {
  return z.string().max(maxLength).normalize('NFKC').trim().min(1);
}

export const pagingSchema = z.object({
  page: z.coerce.number().int().min(1).max(100_000).default(1),
  pageSize: z.coerce.number().int().min(1).max(100).default(20),
});
export type Paging = z.infer<typeof pagingSchema>;

/** Spread beside the list in a paged answer. */
export const pageFields = { page: z.int(), pageSize: z.int(), total: z.int() };
