import { z } from 'zod';
import { defineTopic, type EventOf } from '../events/topic.js';
import { amountSchema, idSchema, instantSchema } from '../http/values.js';

const paymentPurposeSchema = z.enum(['order', 'change', 'waitlist']);
export type PaymentPurpose = z.infer<typeof paymentPurposeSchema>;

/** What the owner of an order, a change or a waitlist request says is to be paid for it. */
export const billSchema = z.object({
  purpose: paymentPurposeSchema,
  subjectId: idSchema.describe('The order, change or waitlist request'),
  orderId: idSchema.describe('A waitlist request has the id of the order that it may become'),
  accountId: idSchema,
  amount: amountSchema,
  currency: z.string(),
  description: z.string(),
  expiresAt: instantSchema,
});
export type Bill = z.infer<typeof billSchema>;

export const paymentReceived = defineTopic({
  name: 'payment-received',
  summary: "Money has arrived. The bill's owner accepts it, or asks for it to be refunded",
  schema: billSchema
    .omit({ description: true, expiresAt: true })
    .extend({ paymentId: idSchema, provider: z.string(), paidAt: instantSchema }),
});
export type PaymentReceived = EventOf<typeof paymentReceived>;

export const refundReasonSchema = z.enum([
  'unwanted-payment',
  'ticket-refunded',
  'ticket-changed',
  'run-cancelled',
  'waitlist-difference',
  'waitlist-ended',
]);

export const refundRequested = defineTopic({
  name: 'refund-requested',
  summary: 'Return part or all of a payment. One id refunds once',
  schema: z.object({
    id: idSchema,
    paymentId: idSchema,
    amount: amountSchema.min(0).describe('What is returned'),
    fee: amountSchema.describe('What is kept of the payment as a fee. Negative gives one back'),
    reason: refundReasonSchema,
    clerkId: idSchema.optional().describe('Set when this clerk pays it out in cash'),
  }),
});
export type RefundRequested = EventOf<typeof refundRequested>;

export const refundPaid = defineTopic({
  name: 'refund-paid',
  summary: 'The provider or a clerk has returned the money',
  schema: z.object({
    id: idSchema,
    orderId: idSchema,
    accountId: idSchema,
    amount: amountSchema,
    currency: z.string(),
    reason: refundReasonSchema,
    paidAt: instantSchema,
  }),
});
export type RefundPaid = EventOf<typeof refundPaid>;
