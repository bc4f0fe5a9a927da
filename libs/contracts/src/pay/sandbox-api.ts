import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, idSchema } from '../http/values.js';

const page = {
  access: 'public',
  params: z.object({ token: idSchema }),
  response: z.string(),
  produces: 'text/html',
} as const;

/** The pages of the provider that takes no money. They answer 404 unless it is switched on. */
export const sandboxApi = defineApi('pay', {
  showSandboxCashier: {
    ...page,
    method: 'GET',
    path: '/sandbox/checkouts/:token',
    summary: "The sandbox's cashier page",
  },
  payInSandbox: {
    ...page,
    method: 'POST',
    path: '/sandbox/checkouts/:token',
    summary: 'Pay in the sandbox. Paying again only repeats the notification',
    refusals: ['payment_closed'],
    bundled: true,
  },
  declineInSandbox: {
    ...page,
    method: 'POST',
    path: '/sandbox/checkouts/:token/decline',
    summary: 'Make a sandbox payment fail',
  },
  listSandboxCharges: {
    method: 'GET',
    path: '/sandbox/charges',
    access: 'internal',
    summary: "A page of the sandbox's own records in order of payment id, to compare with ours",
    query: z.object({ after: idSchema.optional() }),
    response: z.array(
      z.object({
        paymentId: idSchema,
        state: z.enum(['open', 'paid', 'closed']),
        amount: amountSchema,
        refunded: amountSchema,
      }),
    ),
  },
});
