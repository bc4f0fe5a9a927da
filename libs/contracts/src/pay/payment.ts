import { z } from 'zod';
import { amountSchema, idSchema, instantSchema } from '../http/values.js';
import { paymentProviderSchema } from '../operator/settings.js';
import { billSchema, refundReasonSchema } from './events.js';

/** The online providers, and the till of a clerk or an agent. */
export const wayToPaySchema = z.enum([...paymentProviderSchema.options, 'cash']);
export type WayToPay = z.infer<typeof wayToPaySchema>;

export const paymentSchema = z
  .object({
    id: idSchema,
    ...billSchema.omit({ accountId: true }).shape,
    provider: wayToPaySchema,
    status: z.enum(['pending', 'received', 'closed']),
    checkoutUrl: z.string().nullable().describe('Where the buyer pays. Null for cash'),
    createdAt: instantSchema,
    paidAt: instantSchema.nullable(),
  })
  .meta({ id: 'Payment' });
export type Payment = z.infer<typeof paymentSchema>;

export const paymentRefundSchema = z
  .object({
    id: idSchema,
    paymentId: idSchema,
    orderId: idSchema,
    amount: amountSchema,
    fee: amountSchema.describe('Negative when this refund gives a fee back'),
    currency: z.string(),
    reason: refundReasonSchema,
    provider: wayToPaySchema.describe('A pending cash refund waits to be collected at a window'),
    status: z.enum(['pending', 'paid']),
    createdAt: instantSchema,
    paidAt: instantSchema.nullable(),
  })
  .meta({ id: 'PaymentRefund' });
export type PaymentRefund = z.infer<typeof paymentRefundSchema>;

export const pendingRefundSchema = paymentRefundSchema.extend({
  attempts: z.int(),
  lastError: z.string().nullable(),
  nextAttemptAt: instantSchema.nullable(),
});
export type PendingRefund = z.infer<typeof pendingRefundSchema>;
