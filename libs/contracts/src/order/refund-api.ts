import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, byId, idSchema } from '../http/values.js';
import { documentSchema } from '../user/fields.js';
import { MAX_TICKETS_NAMED } from './order.js';

const refundRequestSchema = z.object({
  ticketIds: z
    .array(idSchema)
    .min(1)
    .max(MAX_TICKETS_NAMED)
    .overwrite((ids) => [...new Set(ids)].sort()),
});

export const feeLimit = {
  maxFee: amountSchema.optional().describe('The quoted fee. A higher one is refused'),
};

const money = { amount: amountSchema.describe('What is returned'), fee: amountSchema };

const refundSchema = z
  .object({
    ...money,
    currency: z.string(),
    tickets: z.array(z.object({ ticketId: idSchema, ...money })),
  })
  .meta({ id: 'TicketRefund' });
export type TicketRefund = z.infer<typeof refundSchema>;

const refusals = [
  'unknown_ticket',
  'ticket_not_valid',
  'change_pending',
  'already_boarded',
  'invalid_party',
  'too_late',
  'changed_after_departure',
] as const;

export const refundApi = defineApi('order', {
  quoteRefund: {
    method: 'POST',
    path: '/orders/:id/refund-quotes',
    summary: 'What a refund would return now, and its fee',
    unlogged: true,
    params: byId,
    body: refundRequestSchema,
    response: refundSchema,
    refusals,
  },
  refundTickets: {
    method: 'POST',
    path: '/orders/:id/refunds',
    summary: 'Refund tickets',
    description: 'All or nothing. The money goes back the way it came; a clerk pays it in cash.',
    idempotent: true,
    params: byId,
    body: refundRequestSchema.extend(feeLimit),
    response: refundSchema,
    refusals: [...refusals, 'fee_too_high'],
  },
  revokeTicket: {
    method: 'POST',
    path: '/tickets/:id/revoke',
    access: ['clerk', 'operator'],
    summary: "Refund a ticket that was bought with someone's document against their will",
    description: 'The money goes back to the buyer, less the usual fee.',
    params: byId,
    body: z.object({ document: documentSchema.describe('As shown by its holder') }),
    response: refundSchema,
    refusals: ['invalid_document', 'document_mismatch', 'ticket_not_valid'],
  },
});
