import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { byId, idSchema } from '../http/values.js';
import { documentSchema } from './fields.js';
import { newStaffSchema, staffLoginSchema } from './staff-api.js';
import { fingerprintSchema, travellerSchema } from './traveller.js';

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
    body: z.object({ passengerIds: z.array(idSchema) }),
    response: z.array(travellerSchema.extend({ accountId: idSchema })),
  },
  findVerifiedDocument: {
    method: 'GET',
    path: '/accounts/:id/verified-document',
    access: 'internal',
    summary: "The document of an account's owner, if staff have verified it",
    params: byId,
    response: z.object({ fingerprint: fingerprintSchema.nullable() }),
  },
  fingerprintDocument: {
    method: 'POST',
    path: '/fingerprints',
    access: 'internal',
    summary: 'The fingerprint of a document as someone typed it',
    body: documentSchema,
    response: z.object({ fingerprint: fingerprintSchema }),
    refusals: ['invalid_document'],
  },
  resealDocuments: {
    method: 'POST',
    path: '/documents/resealings',
    access: 'internal',
    summary: 'Encrypt under the first document key some of the documents that are under another',
    body: z.object({ keyName: z.string().max(8) }),
    response: z.object({ resealed: z.int(), finished: z.boolean() }),
  },
  addStaff: {
    method: 'POST',
    path: '/staff',
    access: 'internal',
    summary: 'Make a staff account from the command line, where no operator is signed in',
    body: newStaffSchema,
    response: staffLoginSchema,
  },
  recoverStaff: {
    method: 'POST',
    path: '/staff/recoveries',
    access: 'internal',
    summary: 'Reset a staff account from the command line',
    body: newStaffSchema.pick({ username: true }),
    response: staffLoginSchema,
  },
});
