import { z } from 'zod';
import { dateSchema } from '../http/values.js';
import { ticketSchema } from '../order/order.js';

export const fingerprintSchema = z
  .string()
  .regex(/^-?\d{1,19}$/)
  .describe('A keyed hash of a document, as a signed 64-bit integer: equal for equal documents');

/** A passenger as the ticket service needs to know them: never with a document number in clear. */
export const travellerSchema = ticketSchema.shape.passenger.extend({
  birthDate: dateSchema.nullable(),
  fingerprint: fingerprintSchema,
});
export type Traveller = z.infer<typeof travellerSchema>;
