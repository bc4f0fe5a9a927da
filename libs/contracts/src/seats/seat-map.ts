import { z } from 'zod';
import { accommodationSchema, berthLevelSchema } from './labels.js';

const mappedSeatSchema = z.strictObject({
  seat: z.string().describe('Its label: "02A"'),
  letter: z.string().optional().describe('Its letter, where seats have letters'),
  berth: berthLevelSchema.optional().describe('Its level, for a berth'),
  free: z.boolean().describe('Whether this buyer can have it for the whole trip'),
});

const mappedRowSchema = z.strictObject({
  sides: z
    .array(z.array(mappedSeatSchema.nullable()))
    .describe(
      'Seats with an aisle between sides, or stacks of berths from the floor up; null is a missing seat',
    ),
});

export const seatMapSchema = z.strictObject({
  kind: accommodationSchema.describe('What a passenger gets in this class'),
  carriages: z
    .array(
      z.strictObject({
        carriage: z.string().describe('Its number: "07"'),
        free: z.int().describe('How many places this buyer can have in it'),
        rows: z.array(mappedRowSchema).describe('Rows or bays from the front; none for standing'),
      }),
    )
    .describe('In train order'),
});
export type SeatMap = z.infer<typeof seatMapSchema>;
