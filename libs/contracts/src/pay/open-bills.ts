import { z } from 'zod';
import { problemSchema } from '../http/problems.js';
import { billSchema } from './events.js';

const billRequestSchema = billSchema
  .pick({ purpose: true, subjectId: true, accountId: true })
  .extend({ atWindow: z.boolean().describe('The payer is a clerk who is taking cash') });
export type BillRequest = z.infer<typeof billRequestSchema>;

/** Served by each service that has things to be paid for. */
export const openBills = {
  method: 'POST',
  path: '/bills',
  access: 'internal',
  summary: 'Note an attempt to pay for each of these, and answer with its bill or a refusal',
  body: z.array(billRequestSchema),
  response: z.array(z.union([billSchema, problemSchema])),
} as const;
