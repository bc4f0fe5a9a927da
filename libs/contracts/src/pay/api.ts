import { z } from 'zod';
import { auditEndpoints } from '../audit/endpoints.js';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, idSchema } from '../http/values.js';
import { paymentReceived } from './events.js';

export const payApi = defineApi('pay', {
  closeAttempts: {
    method: 'POST',
    path: '/attempts/close',
    access: 'internal',
    summary: 'Ask the providers about the open attempts to pay these bills, and close the unpaid',
    body: z.object({ subjectIds: z.array(idSchema) }),
    response: z.object({ received: z.array(paymentReceived.schema) }),
  },
  ...auditEndpoints(
    z.object({
      orderId: idSchema,
      taken: amountSchema,
      returned: amountSchema.describe('Refunds paid, and those recorded but still to be paid'),
    }),
  ),
});
