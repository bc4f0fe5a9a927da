import { z } from 'zod';
import { auditOrders } from '../audit/endpoints.js';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, byId, idSchema, pageFields, pagingSchema } from '../http/values.js';
import { openBills } from '../pay/open-bills.js';
import { orderSchema, orderStatusSchema } from './order.js';

export const orderApi = defineApi('order', {
  listOrders: {
    method: 'GET',
    path: '/orders',
    summary: 'List your orders, newest first',
    query: pagingSchema.extend({
      status: z
        .string()
        .transform((list) => list.split(','))
        .pipe(z.array(orderStatusSchema))
        .optional()
        .describe(`One, or several with commas between: ${orderStatusSchema.options.join(', ')}`),
    }),
    response: z.object({ orders: z.array(orderSchema), ...pageFields }),
  },
  getOrder: {
    method: 'GET',
    path: '/orders/:id',
    summary: 'Read an order',
    description: "Clerks and operators can read any account's.",
    params: byId,
    response: orderSchema,
  },
  cancelOrder: {
    method: 'POST',
    path: '/orders/:id/cancel',
    summary: 'Cancel an unpaid order',
    description: 'Its seats go back on sale. Cancelling it again changes nothing.',
    params: byId,
    response: orderSchema,
    refusals: ['order_not_unpaid'],
  },
  openBills,
  auditOrders: auditOrders(
    z.object({
      orderId: idSchema,
      status: orderStatusSchema,
      seatedTicketIds: z.array(idSchema).describe('Tickets that should hold a seat'),
      earned: amountSchema.describe('What the operator should be left with'),
      breaches: z.array(z.string()).describe('What is wrong within the order itself'),
    }),
  ),
});
