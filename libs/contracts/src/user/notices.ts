import { z } from 'zod';
import { defineTopic, type EventOf } from '../events/topic.js';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, idSchema, instantSchema, pageFields, pagingSchema } from '../http/values.js';
import { ticketSchema } from '../order/order.js';
import { refundReasonSchema } from '../pay/events.js';

const trip = ticketSchema.pick({ trainNumber: true, from: true, to: true, departsAt: true }).shape;

const raisedFacts = [
  z.object({ kind: z.literal('waitlist-served'), orderId: idSchema, ...trip }),
  z.object({
    kind: z.literal('waitlist-ended'),
    requestId: idSchema,
    reason: z.enum(['lapsed', 'withdrawn', 'run-cancelled']),
  }),
  z.object({ kind: z.literal('run-cancelled'), orderId: idSchema, ...trip }),
  z.object({
    kind: z.literal('run-retimed'),
    orderId: idSchema,
    ...trip,
    arrivesAt: instantSchema.describe('The new time, as is departsAt'),
  }),
] as const;

const factsSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('ticket-issued'),
    orderId: idSchema,
    ...trip,
    passengerName: z.string(),
    seats: ticketSchema.shape.seats,
  }),
  z.object({
    kind: z.literal('refund-paid'),
    orderId: idSchema,
    amount: amountSchema,
    currency: z.string(),
    reason: refundReasonSchema,
  }),
  ...raisedFacts,
]);
export type NoticeFacts = z.infer<typeof factsSchema>;

export const noticeRaised = defineTopic({
  name: 'notice-raised',
  summary: 'Something that an account should be told. One id and kind tell an account once',
  schema: z.object({
    id: idSchema,
    accountId: idSchema,
    facts: z.discriminatedUnion('kind', raisedFacts),
  }),
});
export type NoticeRaised = EventOf<typeof noticeRaised>;

const noticeSchema = z
  .object({ id: idSchema, createdAt: instantSchema, facts: factsSchema })
  .meta({ id: 'Notice' });
export type Notice = z.infer<typeof noticeSchema>;

export const noticeApi = defineApi('user', {
  listNotices: {
    method: 'GET',
    path: '/notices',
    summary: 'Your notices, newest first',
    query: pagingSchema,
    response: z.object({ notices: z.array(noticeSchema), ...pageFields }),
  },
});
