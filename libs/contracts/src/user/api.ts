import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { idSchema } from '../http/values.js';
import { travellerSchema } from './traveller.js';

export const userApi = defineApi('user', {
  listRevocations: {
    method: 'GET',
    path: '/revocations',
    access: 'internal',
    summary: 'Sessions ended before their tokens expire: all, or at least those since a cursor',
    query: z.object({ cursor: z.string().optional() }),
    response: z.object({
      cursor: z.string(),
      revoked: z.array(z.object({ sessionId: idSchema, until: z.int().describe('Epoch ms') })),
    }),
  },
  seedBuyers: {
    method: 'POST',
    path: '/demo/buyers',
    access: 'internal',
    summary: 'In a demo only: make signed-in accounts for a load test, without hashing passwords',
    body: z.object({ count: z.int().min(1).max(20_000), passengersEach: z.int().min(1).max(9) }),
    response: z.array(
      z.object({ accountId: idSchema, accessToken: z.string(), passengerIds: z.array(idSchema) }),
    ),
  },
  findTravellers: {
    method: 'POST',
    path: '/travellers',
    access: 'internal',
    summary: 'The passengers of a batch of bookings. Unknown and deleted ones are left out',
    body: z.object({ passengerIds: z.array(z.string()) }),
    response: z.array(travellerSchema.extend({ accountId: idSchema })),
  },
});
