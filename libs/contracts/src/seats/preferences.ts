import { z } from 'zod';
import {
  berthLevelSchema,
  carriageNumberSchema,
  seatLabelSchema,
  seatPositionSchema,
  typedLabelSchema,
} from './labels.js';

const MOST_WISHES = 100;

export const preferencesSchema = z.strictObject({
  letters: z
    .array(typedLabelSchema.regex(/^[A-Z][01]?$/, 'Give a letter and a row, 0 or 1, such as "A0"'))
    .max(MOST_WISHES)
    .optional()
    .describe('Letters in two neighbouring rows, 0 and 1, in passenger order: ["A0", "B0", "F1"]'),
  position: seatPositionSchema.optional().describe('A window or an aisle seat for everyone'),
  carriage: carriageNumberSchema.optional().describe('The carriage to travel in: "07"'),
  seats: z
    .array(
      z.strictObject({
        carriage: carriageNumberSchema.describe('As on the seat map: "07"'),
        seat: seatLabelSchema.describe('As on the seat map: "02A"'),
      }),
    )
    .max(MOST_WISHES)
    .optional()
    .describe('Exact seats or berths, in passenger order; each class takes those that are its own'),
  berths: z
    .array(berthLevelSchema)
    .max(MOST_WISHES)
    .optional()
    .describe('Berth levels, in the order of the passengers in a sleeper class'),
  required: z.boolean().optional().describe('Refuse the order if the wish cannot be met'),
  allowSeatChange: z
    .boolean()
    .optional()
    .describe('Accept a change of seat on the way when no one seat is free for the whole trip'),
});
export type Preferences = z.infer<typeof preferencesSchema>;

export const seatFilterSchema = z.strictObject({
  letter: typedLabelSchema
    .regex(/^[A-Z]$/, 'Give one letter, such as "F"')
    .optional()
    .describe('Count only seats with this letter'),
  carriage: carriageNumberSchema.optional().describe('Count only this carriage'),
  position: seatPositionSchema.optional().describe('Count only window or only aisle seats'),
  berth: berthLevelSchema.optional().describe('Count only berths at this level'),
});
export type SeatFilter = z.infer<typeof seatFilterSchema>;
