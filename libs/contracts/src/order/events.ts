import { z } from 'zod';
import { defineTopic, type EventOf } from '../events/topic.js';
import { idSchema, instantSchema } from '../http/values.js';
import { orderSchema } from './order.js';

export const orderChanged = defineTopic({
  name: 'order-changed',
  summary: 'The whole state of an order after a change. The highest version is the latest',
  schema: z.object({
    accountId: idSchema,
    version: z.int(),
    changedAt: instantSchema,
    order: orderSchema,
  }),
});
export type OrderChanged = EventOf<typeof orderChanged>;

export const closeDue = defineTopic({
  name: 'close-due',
  summary: 'The time to pay for an order, or for one of its changes, has run out',
  schema: z.object({
    orderId: idSchema,
    changeId: idSchema.optional(),
  }),
});
export type CloseDue = EventOf<typeof closeDue>;
