import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { byId, dateSchema, idSchema, pageFields, pagingSchema } from '../http/values.js';
import { passengerCategorySchema } from '../operator/settings.js';
import { profileSchema } from './account-api.js';
import {
  documentSchema,
  loginSchema,
  maskedDocumentSchema,
  partOfNameSchema,
  phoneSchema,
  realNameSchema,
} from './fields.js';

const passengerSchema = z
  .object({
    id: idSchema,
    realName: z.string(),
    category: passengerCategorySchema,
    document: maskedDocumentSchema,
    birthDate: dateSchema.nullable(),
    phone: z.string().nullable(),
    isOwner: z.boolean().describe("Whether this is the account's owner"),
  })
  .meta({ id: 'Passenger' });
export type Passenger = z.infer<typeof passengerSchema>;

const detailsSchema = z.object({
  realName: realNameSchema,
  document: documentSchema,
  category: passengerCategorySchema,
  phone: phoneSchema.nullish(),
  birthDate: dateSchema.nullish().describe('Needed for a child, unless the document holds it'),
});
export type PassengerDetails = z.infer<typeof detailsSchema>;

const DETAIL_REFUSALS = [
  'invalid_document',
  'invalid_phone',
  'invalid_birth_date',
  'passenger_exists',
] as const;

export const passengerApi = defineApi('user', {
  listPassengers: {
    method: 'GET',
    path: '/passengers',
    summary: 'Your saved passengers, the owner first',
    query: pagingSchema.extend({
      pageSize: pagingSchema.shape.pageSize.unwrap().default(100),
      q: partOfNameSchema.optional().describe('Part of a name'),
    }),
    response: z.object({ passengers: z.array(passengerSchema), ...pageFields }),
  },
  addPassenger: {
    method: 'POST',
    path: '/passengers',
    summary: 'Save a passenger',
    description: 'When staff add a document again, its passenger is updated and keeps their id.',
    body: detailsSchema.extend({ category: passengerCategorySchema.default('adult') }),
    status: 201,
    response: passengerSchema,
    refusals: [...DETAIL_REFUSALS, 'too_many_passengers'],
  },
  editPassenger: {
    method: 'PATCH',
    path: '/passengers/:id',
    summary: 'Edit a passenger',
    description: "Tickets already bought don't change. A new name or document is unverified.",
    params: byId,
    body: detailsSchema.partial(),
    response: passengerSchema,
    refusals: DETAIL_REFUSALS,
  },
  removePassenger: {
    method: 'DELETE',
    path: '/passengers/:id',
    summary: 'Remove a passenger other than the owner',
    params: byId,
    refusals: ['own_account'],
  },
  verifyDocument: {
    method: 'POST',
    path: '/document-verifications',
    access: ['clerk'],
    summary: "Record that an account's owner has shown their document",
    description: 'Any account that was verified with this document before loses it.',
    body: z.object({ login: loginSchema, realName: realNameSchema, document: documentSchema }),
    response: profileSchema.pick({ id: true, username: true, documentVerified: true }),
    refusals: ['invalid_document', 'document_mismatch'],
  },
});
