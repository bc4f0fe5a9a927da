import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, byId, idSchema, instantSchema } from '../http/values.js';
import { preferencesSchema } from '../seats/index.js';
import { seatClassSchema, tripSchema } from '../ticket/booking-api.js';
import { MAX_TICKETS_NAMED, ticketSchema } from './order.js';
import { feeLimit } from './refund-api.js';

const changeRequestSchema = tripSchema
  .extend({
    tickets: z
      .array(z.object({ ticketId: idSchema, seatClass: seatClassSchema }))
      .min(1)
      .max(MAX_TICKETS_NAMED)
      .refine(
        (tickets) => new Set(tickets.map(({ ticketId }) => ticketId)).size === tickets.length,
        'Name each ticket once',
      ),
    preferences: preferencesSchema.optional(),
  })
  .meta({ id: 'ChangeRequest' });
export type ChangeRequest = z.infer<typeof changeRequestSchema>;

const priceSchema = z.object({
  fee: amountSchema.describe('Already counted in toPay and toReturn'),
  toPay: amountSchema.describe('For the tickets that cost more'),
  toReturn: amountSchema.describe('For the tickets that cost less'),
  currency: z.string(),
  tickets: z.array(ticketSchema).describe('The new tickets, in the order of those they replace'),
});
export type ChangePrice = z.infer<typeof priceSchema>;

const changeStatusSchema = z
  .enum(['requested', 'unpaid', 'completed', 'cancelled', 'expired'])
  .describe('It is requested until its seats are held');
export type ChangeStatus = z.infer<typeof changeStatusSchema>;

const changeSchema = z
  .object({
    id: idSchema,
    orderId: idSchema,
    status: changeStatusSchema,
    expiresAt: instantSchema.describe('The payment deadline'),
    replacedTicketIds: z.array(idSchema),
    ...priceSchema.shape,
  })
  .meta({ id: 'Change' });
export type Change = z.infer<typeof changeSchema>;

const refusals = [
  'unknown_ticket',
  'ticket_not_valid',
  'change_pending',
  'already_boarded',
  'already_changed',
  'destination_fixed',
  'too_late',
  'sold_out',
  'wish_unavailable',
  'trip_conflict',
  'not_on_sale',
  'sales_closed',
  'unknown_run',
  'unknown_seat_class',
  'invalid_trip',
  'invalid_party',
] as const;

export const ticketChangeApi = defineApi('order', {
  quoteChange: {
    method: 'POST',
    path: '/orders/:id/change-quotes',
    summary: 'What a change would cost now. Nothing is held',
    unlogged: true,
    params: byId,
    body: changeRequestSchema,
    response: priceSchema,
    refusals,
  },
  changeTickets: {
    method: 'POST',
    path: '/orders/:id/changes',
    summary: 'Change tickets to another train, date, class or destination',
    description:
      'It completes at once if there is nothing to pay. Until it does, the old tickets stay valid.',
    idempotent: true,
    params: byId,
    body: changeRequestSchema.extend(feeLimit),
    status: 201,
    response: changeSchema,
    refusals: [...refusals, 'too_many_changes', 'fee_too_high'],
  },
  listChanges: {
    method: 'GET',
    path: '/orders/:id/changes',
    summary: "An order's changes, oldest first",
    params: byId,
    response: z.object({ changes: z.array(changeSchema) }),
  },
  getChange: {
    method: 'GET',
    path: '/changes/:id',
    summary: 'Read a change',
    params: byId,
    response: changeSchema,
  },
  cancelChange: {
    method: 'POST',
    path: '/changes/:id/cancel',
    summary: 'Give up a pending change, and keep the old tickets',
    params: byId,
    response: changeSchema,
    refusals: ['change_not_unpaid'],
  },
});
