import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, dateSchema, idSchema } from '../http/values.js';
import { daysBetween } from '../time.js';

export const MOVEMENTS_IN_A_PART = 20_000;
const MAX_DAYS = 366;

const daysSchema = z
  .object({
    from: dateSchema.describe("The first day, in the operator's zone"),
    to: dateSchema.describe('The last day, included'),
  })
  .refine(({ from, to }) => from <= to, '`to` is before `from`')
  .refine(({ from, to }) => !(daysBetween(from, to) >= MAX_DAYS), `At most ${MAX_DAYS} days`);
export type Days = z.infer<typeof daysSchema>;

export const ledgerApi = defineApi('pay', {
  getDailyTotals: {
    method: 'GET',
    path: '/ledger/days',
    access: ['operator'],
    summary: 'Sales, refunds and fees for each day on which money moved',
    query: daysSchema,
    response: z.object({
      days: z.array(
        z.object({
          date: dateSchema,
          currency: z.string(),
          sales: amountSchema.describe('All money taken'),
          refunds: amountSchema.describe('Refunds granted, paid yet or not'),
          fees: amountSchema.describe('Fees kept on this day, less those given back'),
          net: amountSchema.describe('Sales less refunds'),
        }),
      ),
      parts: z.int().describe('How many parts the export of these days has'),
    }),
  },
  exportLedger: {
    method: 'GET',
    path: '/ledger/entries.csv',
    access: ['operator'],
    summary: 'The ledger as CSV: a debit line and a credit line for each movement',
    query: daysSchema.safeExtend({
      part: z.coerce
        .number()
        .int()
        .min(1)
        .max(1_000_000)
        .optional()
        .describe(`Needed when the days hold more than ${MOVEMENTS_IN_A_PART} movements`),
    }),
    response: z.string(),
    produces: 'text/csv',
  },
  listTills: {
    method: 'GET',
    path: '/tills',
    access: ['clerk', 'agent', 'operator'],
    summary: "A day's cash for each clerk and agent. Only an operator sees the tills of others",
    query: z.object({ date: dateSchema.optional().describe('Today when absent') }),
    response: z.object({
      date: dateSchema,
      tills: z.array(
        z.object({
          clerkId: idSchema,
          currency: z.string(),
          taken: amountSchema,
          paidOut: amountSchema,
          total: amountSchema,
        }),
      ),
    }),
  },
});
