import { z } from 'zod';
import { problemSchema } from '../http/problems.js';
import { billSchema } from './events.js';

/** Served by each service that has things to be paid for. */
export const openBills = {
  method: 'POST',
  path: '/bills',
  access: 'internal',
  summary: 'Note an attempt to pay for each of these, and answer with its bill or a refusal',
  body: z.array(billSchema.pick({ purpose: true, subjectId: true, accountId: true })),
  response: z.array(z.union([billSchema, problemSchema])),
} as const;
