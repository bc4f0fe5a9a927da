import { z } from 'zod';
import { carriageNumberSchema, seatClassNameSchema } from './labels.js';
import { salesChannelSchema } from './sales-channel.js';

const stationCodesSchema = z.array(z.string().min(1).max(100)).min(1).max(200);

export const quotaSchema = z.strictObject({
  seatClass: seatClassNameSchema.describe('The class that the block is taken from'),
  carriages: z
    .array(carriageNumberSchema)
    .min(1)
    .max(64)
    .optional()
    .describe('The carriages that the block lies in; all of them unless given'),
  seats: z
    .int()
    .min(1)
    .max(100_000)
    .optional()
    .describe('How many seats, counted from the rear; every seat of those carriages unless given'),
  from: stationCodesSchema.optional().describe('Codes of the stations where a buyer may board'),
  to: stationCodesSchema.optional().describe('Codes of the stations that a buyer may travel to'),
  channels: z
    .union([z.int().min(1).max(31), z.array(salesChannelSchema).min(1).max(5)])
    .optional()
    .describe('Who may sell it: names, or a sum of station 1, web 2, phone 4, agent 8, mobile 16'),
  opensMinutesBefore: z
    .int()
    .min(0)
    .max(525_600)
    .optional()
    .describe('The block opens to everyone this long before the run leaves its first stop'),
});
export type Quota = z.infer<typeof quotaSchema>;
