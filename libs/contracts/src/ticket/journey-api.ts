import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, instantSchema } from '../http/values.js';
import { COUNT_CACHE_MS, searchSchema, trainOfferSchema } from './search-api.js';

const journeyOfferSchema = z
  .object({
    departsAt: instantSchema,
    arrivesAt: instantSchema,
    durationMinutes: z.int(),
    fare: amountSchema.describe('For an adult, in the cheapest class with a seat on each part'),
    parts: z.array(trainOfferSchema),
    transfers: z
      .array(z.object({ minutes: z.int(), sameStation: z.boolean() }))
      .describe('One between each part and the next'),
  })
  .meta({ id: 'JourneyOffer' });
export type JourneyOffer = z.infer<typeof journeyOfferSchema>;

export const journeyApi = defineApi('ticket', {
  searchJourneys: {
    method: 'GET',
    path: '/journeys',
    access: 'public',
    summary: 'Journeys with up to two changes, and a seat left on every part',
    description:
      'Each journey that no other beats on all of arrival, changes and fare; the earliest first. ' +
      'Book one as an order with `connections`.',
    query: searchSchema.extend({ maxChanges: z.coerce.number().int().min(0).max(2).default(2) }),
    cacheMs: COUNT_CACHE_MS,
    response: z.object({ currency: z.string(), journeys: z.array(journeyOfferSchema) }),
    refusals: ['unknown_station', 'invalid_trip', 'date_past', 'not_on_sale'],
  },
});
