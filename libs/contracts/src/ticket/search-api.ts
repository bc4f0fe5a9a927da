import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, dateSchema, instantSchema, typedText } from '../http/values.js';
import { stationNameSchema } from '../order/order.js';
import { berthLevelSchema, seatFilterSchema, seatMapSchema } from '../seats/index.js';
import { seatClassSchema, tripSchema } from './booking-api.js';

/** With the replicas' polling, this keeps a count at most one second old. */
export const COUNT_CACHE_MS = 500;

export const byRunId = tripSchema.pick({ runId: true });
const limitSchema = z.coerce.number().int().min(1).max(100_000);

const stationSchema = stationNameSchema
  .extend({ city: z.string(), pinyin: z.string(), initials: z.string() })
  .meta({ id: 'Station' });

export const runStatusSchema = z.enum(['open', 'suspended', 'cancelled']);
export type RunStatus = z.infer<typeof runStatusSchema>;

const classOfferSchema = z.object({
  seatClass: z.string(),
  remaining: z.int().describe('How many tickets your sales channel could buy now'),
  remainingWithSeatChange: z.int().describe('The same, if a change of seat on the way will do'),
  fare: amountSchema.describe('For an adult; the cheapest berth in a sleeper'),
  berths: z.array(z.object({ berth: berthLevelSchema, fare: amountSchema })).optional(),
  waitlist: z.boolean().describe('Whether the class is sold out and its waitlist is open'),
});
export type ClassOffer = z.infer<typeof classOfferSchema>;

export const trainOfferSchema = z
  .object({
    runId: z.string(),
    trainNumber: z.string(),
    type: z.string(),
    tags: z.array(z.string()),
    from: stationNameSchema,
    to: stationNameSchema,
    departsAt: instantSchema,
    arrivesAt: instantSchema,
    durationMinutes: z.int(),
    daysOvernight: z.int().describe('Calendar days between departure and arrival'),
    startsHere: z.boolean(),
    endsHere: z.boolean(),
    sale: z.enum(['open', 'not-yet', 'suspended']).describe('Nothing remains unless it is open'),
    saleOpensAt: instantSchema,
    classes: z.array(classOfferSchema),
  })
  .meta({ id: 'TrainOffer' });
export type TrainOffer = z.infer<typeof trainOfferSchema>;

const placeSchema = typedText(200).describe("A station's code, or a station's or city's name");
export const searchSchema = z.object({
  from: placeSchema,
  to: placeSchema,
  date: dateSchema.describe('Of departure, at the boarding station'),
});
export type Search = z.infer<typeof searchSchema>;

export const searchApi = defineApi('ticket', {
  listStations: {
    method: 'GET',
    path: '/stations',
    access: 'public',
    summary: 'Stations by code, or by the start of a name, its pinyin or its initials',
    query: z.object({
      q: z.string().max(200).trim().optional().describe('Every station unless given'),
      limit: limitSchema.optional().describe('20 with `q` unless given'),
    }),
    cacheMs: COUNT_CACHE_MS,
    response: z.object({ stations: z.array(stationSchema) }),
  },
  listCities: {
    method: 'GET',
    path: '/cities',
    access: 'public',
    summary: 'Cities, the most popular first; or, by initial, in alphabetical order',
    query: z.object({
      initial: typedText(26)
        .toUpperCase()
        .optional()
        .describe('One letter or several, as in ABCDE'),
      limit: limitSchema.optional(),
    }),
    cacheMs: COUNT_CACHE_MS,
    response: z.object({
      cities: z.array(
        z.object({
          name: z.string(),
          pinyin: z.string(),
          initial: z.string(),
          stationCodes: z.array(z.string()),
        }),
      ),
    }),
  },
  searchTrains: {
    method: 'GET',
    path: '/trains',
    access: 'public',
    summary: 'Direct trains, with fares and seats left',
    description: 'A letter, carriage, position or berth narrows the counts to such seats.',
    query: searchSchema.extend(seatFilterSchema.shape),
    bundled: true,
    cacheMs: COUNT_CACHE_MS,
    response: z.object({
      currency: z.string(),
      trains: z.array(trainOfferSchema),
      filters: z.object({
        fromStations: z.array(stationNameSchema),
        toStations: z.array(stationNameSchema),
        types: z.array(z.string()),
        seatClasses: z.array(z.string()),
      }),
    }),
    refusals: ['unknown_station', 'invalid_trip', 'date_past', 'not_on_sale'],
  },
  getRun: {
    method: 'GET',
    path: '/runs/:runId',
    access: 'public',
    summary: "A run's stops",
    params: byRunId,
    bundled: true,
    response: z.object({
      runId: z.string(),
      trainNumber: z.string(),
      serviceDate: dateSchema,
      status: runStatusSchema,
      stops: z.array(
        stationNameSchema.extend({
          arrivesAt: instantSchema.nullable().describe('Null at the first stop'),
          departsAt: instantSchema.nullable().describe('Null at the last stop'),
          dwellMinutes: z.int().nullable().describe('Null at both ends'),
          km: z.number(),
          boards: z.boolean(),
          alights: z.boolean(),
        }),
      ),
    }),
  },
  getSeatMap: {
    method: 'GET',
    path: '/runs/:runId/seats',
    access: 'public',
    summary: 'The seats of one class, and which your sales channel could buy for a trip',
    params: byRunId,
    query: tripSchema.omit({ runId: true }).extend({ seatClass: seatClassSchema }),
    cacheMs: COUNT_CACHE_MS,
    response: seatMapSchema,
    refusals: ['unknown_run', 'unknown_seat_class', 'invalid_trip', 'not_on_sale', 'sales_closed'],
  },
});
