import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { idSchema, instantSchema } from '../http/values.js';
import { ticketSchema } from '../order/order.js';
import { preferencesSchema } from '../seats/index.js';
import { seatClassSchema, tripSchema } from './booking-api.js';
import { replacementHeld } from './events.js';

const replacementQuerySchema = tripSchema.extend({
  orderId: idSchema,
  tickets: z
    .array(z.object({ ticketId: idSchema.describe('As first booked'), seatClass: seatClassSchema }))
    .min(1),
  preferences: preferencesSchema.optional(),
});
export type ReplacementQuery = z.infer<typeof replacementQuerySchema>;

const replacementRequestSchema = replacementQuerySchema.extend({
  changeId: idSchema,
  expiresAt: instantSchema.describe('Brought forward if the new train leaves before then'),
});
export type ReplacementRequest = z.infer<typeof replacementRequestSchema>;

/** Both calls sell through the channel of the caller that the order service passes on. */
export const changeApi = defineApi('ticket', {
  quoteReplacement: {
    method: 'POST',
    path: '/replacement-quotes',
    access: 'internal',
    summary: 'The tickets that a change would get now. Nothing is held',
    body: replacementQuerySchema,
    response: z.object({ tickets: z.array(ticketSchema) }),
  },
  holdReplacement: {
    method: 'POST',
    path: '/replacements',
    access: 'internal',
    summary: 'Hold seats for a change, once for each change id',
    body: replacementRequestSchema,
    response: replacementHeld.schema,
  },
});
