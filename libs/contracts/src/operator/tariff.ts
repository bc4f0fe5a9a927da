import { z } from 'zod';
import { berthLevelSchema } from '../seats/index.js';
import { amount, boundedRecord, identifier, isAscending, label, roundingStep } from './fields.js';

/** Rates are exact to a millionth of the currency's main unit. */
export const RATE_DIGITS = 6;

const scale = z.int().min(0).max(10_000);

const rateSchema = z
  .strictObject({
    base: amount.default(0).describe('Charged on every ticket, whatever the distance.'),
    perKm: z
      .number()
      .min(0)
      .max(1_000_000)
      .refine(
        (rate) => Number(rate.toFixed(RATE_DIGITS)) === rate,
        `A rate has at most ${RATE_DIGITS} decimal places`,
      )
      .default(0)
      .describe('Charged for each kilometre.'),
    berths: z
      .partialRecord(berthLevelSchema, scale)
      .default({})
      .describe('What each berth level costs, as a percentage of that fare; 100 unless given.'),
  })
  .refine((rate) => rate.base > 0 || rate.perKm > 0, 'Give a base fare, a rate perKm or both');

export const tariffSchema = z.strictObject({
  classes: boundedRecord(identifier, rateSchema, 100).describe(
    'The rate of each seat class. Standing costs the same as the cheapest seat unless listed.',
  ),
  taper: z
    .array(
      z.strictObject({
        afterKm: z.int().min(0).max(100_000).describe('Where this band of a trip starts.'),
        percent: scale.describe('The share of the rate that its kilometres cost.'),
      }),
    )
    .max(50)
    .refine(
      (bands) => isAscending(bands.map((band) => band.afterKm)),
      'List the bands from the shortest distance to the longest',
    )
    .default([])
    .describe('Cheaper kilometres on long trips.'),
  minimumFare: amount.default(0).describe('The least full fare.'),
  roundTo: roundingStep,
});
export type Tariff = z.infer<typeof tariffSchema>;

export const fareTableSchema = z.strictObject({
  seatClass: identifier.describe('The seat class that it prices.'),
  berth: berthLevelSchema.optional().describe('The berth level it prices; all unless given.'),
  bothWays: z
    .boolean()
    .default(true)
    .describe('A fare also holds for the way back, unless that has its own.'),
  fares: boundedRecord(label, boundedRecord(label, amount, 10_000), 10_000).describe(
    'Full fares by the code of the boarding station, then of the destination.',
  ),
});
export type FareTable = z.infer<typeof fareTableSchema>;
