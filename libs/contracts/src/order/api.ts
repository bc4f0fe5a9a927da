import { z } from 'zod';
import { auditEndpoints } from '../audit/endpoints.js';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, idSchema } from '../http/values.js';
import { openBills } from '../pay/open-bills.js';
import { orderStatusSchema } from './order.js';

export const orderApi = defineApi('order', {
  openBills,
  ...auditEndpoints(
    z.object({
      orderId: idSchema,
      status: orderStatusSchema,
      seatedTicketIds: z.array(idSchema).describe('Tickets that should hold a seat'),
      earned: amountSchema.describe('What the operator should be left with'),
    }),
  ),
});
