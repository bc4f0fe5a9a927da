import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { byId, idSchema, pageFields, pagingSchema, typedText } from '../http/values.js';
import { documentSchema } from '../user/fields.js';
import { ticketSchema } from './order.js';

const ticketPageSchema = z.object({
  tickets: z.array(z.object({ ...ticketSchema.shape, orderId: idSchema })),
  ...pageFields,
});
export type TicketPage = z.infer<typeof ticketPageSchema>;

const boardingVerdictSchema = z.object({
  valid: z.boolean(),
  reason: z.enum(['no_ticket', 'other_run', 'refunded', 'changed']).optional(),
  ticket: ticketSchema.optional(),
  boardedBefore: z.boolean().optional().describe('Whether it has let someone board already'),
});
export type BoardingVerdict = z.infer<typeof boardingVerdictSchema>;

export const issuedTicketApi = defineApi('order', {
  listOwnTickets: {
    method: 'GET',
    path: '/tickets',
    summary: 'The tickets issued for your own document, latest departure first',
    description: 'Those that others bought appear once a clerk has verified your document.',
    query: pagingSchema,
    response: ticketPageSchema,
  },
  findTickets: {
    method: 'POST',
    path: '/ticket-searches',
    access: ['clerk', 'operator'],
    summary: 'The tickets issued for a document, latest departure first',
    unlogged: true,
    query: pagingSchema,
    body: z.object({ document: documentSchema }),
    response: ticketPageSchema,
    refusals: ['invalid_document'],
  },
  getBoardingCode: {
    method: 'GET',
    path: '/tickets/:id/boarding-code',
    summary: "A paid ticket's signed code, to show as a QR image",
    params: byId,
    response: z.object({ code: z.string() }),
    refusals: ['ticket_not_valid'],
  },
  checkBoarding: {
    method: 'POST',
    path: '/boarding-checks',
    access: ['conductor', 'clerk', 'operator'],
    summary: "Check a ticket's code, or a passenger's document, for a run",
    unlogged: true,
    body: z
      .object({
        runId: typedText(200),
        code: typedText(200).optional(),
        document: documentSchema.optional(),
      })
      .refine(({ code, document }) => !code !== !document, 'Give either a code or a document'),
    response: boardingVerdictSchema,
    refusals: ['invalid_document'],
  },
});
