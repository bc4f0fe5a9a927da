import { z } from 'zod';
import { carriageSchema, packingSchema, quotaSchema } from '../seats/index.js';
import { crossReferenceFaults } from './cross-references.js';
import { boundedRecord, identifier, label, patterns } from './fields.js';
import { setSchema } from './formation.js';
import { operatorSettingsSchema } from './settings.js';
import { fareTableSchema, tariffSchema } from './tariff.js';

const trainSelector = {
  trains: patterns
    .refine((list) => !/[，、]/.test(list.join()), 'Separate train numbers with a plain comma')
    .optional()
    .describe('Patterns of train numbers, such as "G*" or "{K,T}*"; every train unless given.'),
  routes: patterns.optional().describe('Patterns of GTFS route ids; every route unless given.'),
};
export type TrainSelector = z.infer<z.ZodObject<typeof trainSelector>>;

const trainRuleSchema = z.strictObject({
  ...trainSelector,
  set: identifier.optional().describe('The set of carriages that these trains run with.'),
  tariff: identifier
    .optional()
    .describe("Their tariff. Without one, the feed's own fares price every class."),
  type: label.optional().describe('The train type to filter by; "other" unless given.'),
  tags: z.array(label).max(20).optional().describe('Labels shown in search results.'),
});

const fieldsSchema = z.strictObject({
  ...operatorSettingsSchema.shape,
  carriages: boundedRecord(identifier, carriageSchema, 500).describe('Carriage layouts by id.'),
  sets: boundedRecord(identifier, setSchema, 500).describe(
    'Sets by id. Each lists its carriages from number 1; a carriage of two classes is a list of ' +
      'both layouts, and one with nothing on sale is an empty list.',
  ),
  tariffs: boundedRecord(identifier, tariffSchema, 500)
    .default({})
    .describe('Fares by distance, by id.'),
  fareTables: z
    .array(fareTableSchema.extend(trainSelector))
    .max(5000)
    .default([])
    .describe('Fares between pairs of stations. The first table with a pair overrides the tariff.'),
  trains: z
    .array(trainRuleSchema)
    .min(1)
    .max(5000)
    .describe('A train takes each setting from the first rule that matches it and gives one.'),
  cities: boundedRecord(label, z.array(label).min(1).max(1000), 20_000)
    .default({})
    .describe('The station codes of each city, where the feed names none or the wrong one.'),
  quotas: z
    .array(quotaSchema.extend(trainSelector))
    .max(5000)
    .default([])
    .describe('Blocks of seats kept for certain stations or sales channels.'),
  packing: packingSchema,
});
export type Operator = z.infer<typeof fieldsSchema>;

/** The operator file. What it gives is plain JSON, and parses to itself. */
export const operatorSchema = fieldsSchema.superRefine(
  (operator, context) => {
    for (const fault of crossReferenceFaults(operator))
      context.addIssue({ code: 'custom', ...fault });
  },
  { when: ({ issues }) => issues.length === 0 },
);
