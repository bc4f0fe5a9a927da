import { z } from 'zod';
import { auditInvariants, auditOrders } from '../audit/endpoints.js';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, byId, idSchema, pageFields, pagingSchema } from '../http/values.js';
import { paymentProviderSchema } from '../operator/settings.js';
import { paymentReceived } from './events.js';
import {
  paymentRefundSchema,
  paymentSchema,
  pendingRefundSchema,
  wayToPaySchema,
} from './payment.js';

const startPayment = {
  method: 'POST',
  description:
    'Send the buyer to `checkoutUrl`. Each call is a new attempt, and money that arrives late or ' +
    'twice is refunded. Clerks and agents may record `cash`, which is received at once.',
  params: byId,
  body: z.object({ provider: z.string().trim().toLowerCase().pipe(wayToPaySchema) }),
  status: 201,
  response: paymentSchema,
  refusals: ['provider_not_offered', 'provider_unavailable', 'too_many_payment_attempts'],
} as const;

export const payApi = defineApi('pay', {
  payOrder: {
    ...startPayment,
    path: '/orders/:id/payments',
    summary: 'Pay for an order',
    // The body names the provider, and one that hangs must hold up no other.
    bundled: 'by-body',
  },
  payChange: { ...startPayment, path: '/changes/:id/payments', summary: 'Pay for a change' },
  payWaitlistRequest: {
    ...startPayment,
    path: '/waitlist/:id/payments',
    summary: 'Prepay a waitlist request',
  },
  getPayment: {
    method: 'GET',
    path: '/payments/:id',
    summary: 'One payment',
    params: byId,
    response: paymentSchema,
  },
  listPayments: {
    method: 'GET',
    path: '/orders/:id/payments',
    summary: 'The payments and refunds of an order or a waitlist request, oldest first',
    description: "Clerks and operators see any order's.",
    params: byId,
    response: z.object({ payments: z.array(paymentSchema), refunds: z.array(paymentRefundSchema) }),
  },
  receiveNotification: {
    method: 'POST',
    path: '/payment-notifications/:provider',
    access: 'public',
    summary: 'Where a provider sends its signed notifications',
    params: z.object({ provider: paymentProviderSchema }),
    upload: { contentType: 'application/octet-stream', maxBytes: 256 * 1024 },
    response: z.literal('success'),
    produces: 'text/plain',
    refusals: ['notification_refused', 'provider_not_offered'],
  },
  listPendingRefunds: {
    method: 'GET',
    path: '/pending-refunds',
    access: ['operator'],
    summary: 'Refunds that are not paid yet, oldest first, with the last error of each',
    query: pagingSchema.extend({ provider: wayToPaySchema.optional() }),
    response: z.object({ refunds: z.array(pendingRefundSchema), ...pageFields }),
  },
  retryRefund: {
    method: 'POST',
    path: '/pending-refunds/:id/retry',
    access: ['operator'],
    summary: 'Ask the provider for a refund again now',
    params: byId,
    response: pendingRefundSchema,
    refusals: ['refund_not_pending'],
  },
  payOutRefund: {
    method: 'POST',
    path: '/pending-refunds/:id/payout',
    access: ['clerk', 'agent'],
    summary: 'Hand over, from your till, a cash refund that waits to be collected',
    description: 'An agent can pay out only what was paid to that agent.',
    params: byId,
    response: paymentRefundSchema,
    refusals: ['refund_not_pending'],
  },
  closeAttempts: {
    method: 'POST',
    path: '/attempts/close',
    access: 'internal',
    summary: 'Ask the providers about the open attempts to pay these bills, and close the unpaid',
    body: z.object({ subjectIds: z.array(idSchema) }),
    response: z.object({ received: z.array(paymentReceived.schema) }),
  },
  auditInvariants,
  auditOrders: auditOrders(
    z.object({
      orderId: idSchema,
      taken: amountSchema,
      returned: amountSchema.describe('Refunds paid, and those recorded but still to be paid'),
    }),
  ),
});
