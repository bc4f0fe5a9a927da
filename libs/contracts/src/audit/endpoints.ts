import { z } from 'zod';
import { idSchema } from '../http/values.js';

export const AUDIT_PAGE_SIZE = 2000;

export const auditInvariants = {
  method: 'GET',
  path: '/audit',
  access: 'internal',
  summary: 'Check the invariants that this service can check alone',
  response: z.object({ breaches: z.array(z.string()) }),
} as const;

const orderRangeSchema = z.object({ first: idSchema, last: idSchema });
export type OrderRange = z.infer<typeof orderRangeSchema>;

const orderPage = {
  method: 'GET',
  path: '/audit/orders',
  access: 'internal',
  summary: 'What this service believes of the first orders in an inclusive range, in order of id',
  query: orderRangeSchema,
} as const;

/** `railhead audit` compares the services' facts about each order. */
export function auditOrders<Facts extends z.ZodObject>(
  facts: Facts,
): typeof orderPage & { response: z.ZodArray<Facts> } {
  return { ...orderPage, response: z.array(facts) };
}
