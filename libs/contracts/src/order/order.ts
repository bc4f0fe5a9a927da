import { z } from 'zod';
import { amountSchema, idSchema, instantSchema } from '../http/values.js';
import { documentTypeSchema, passengerCategorySchema } from '../operator/settings.js';
import { berthLevelSchema } from '../seats/index.js';

export const orderStatusSchema = z.enum([
  'unpaid',
  'paid',
  'cancelled',
  'expired',
  'completed',
  'refunded',
]);
export type OrderStatus = z.infer<typeof orderStatusSchema>;

export const ticketStatusSchema = z.enum([
  'unpaid',
  'paid',
  'cancelled',
  'expired',
  'used',
  'changed',
  'refunded',
]);
export type TicketStatus = z.infer<typeof ticketStatusSchema>;

/** Whether a ticket in this status keeps its seat. One that has lost it never gets it back. */
export function keepsSeat(status: TicketStatus): boolean {
  return status === 'unpaid' || status === 'paid' || status === 'used';
}

export const stationNameSchema = z.object({
  code: z.string(),
  name: z.string(),
  timeZone: z.string(),
});
export type StationName = z.infer<typeof stationNameSchema>;

export const ticketSeatSchema = z.object({
  from: z.string().describe('Station code'),
  to: z.string().describe('Station code'),
  carriage: z.string(),
  seat: z.string().nullable().describe('Null when standing'),
  berth: berthLevelSchema.optional(),
});
export type TicketSeat = z.infer<typeof ticketSeatSchema>;

export const ticketSchema = z
  .object({
    id: idSchema,
    status: ticketStatusSchema,
    runId: z.string(),
    trainNumber: z.string(),
    from: stationNameSchema,
    to: stationNameSchema,
    departsAt: instantSchema,
    arrivesAt: instantSchema,
    passenger: z.object({
      id: idSchema,
      realName: z.string(),
      category: passengerCategorySchema,
      document: z.object({ type: documentTypeSchema, number: z.string().describe('Masked') }),
    }),
    seatClass: z.string(),
    fare: amountSchema,
    seats: z.array(ticketSeatSchema).describe('Several only with a change of seat on the way'),
  })
  .meta({ id: 'Ticket' });
export type Ticket = z.infer<typeof ticketSchema>;

export const orderSchema = z
  .object({
    id: idSchema,
    status: orderStatusSchema,
    createdAt: instantSchema,
    expiresAt: instantSchema.describe('The payment deadline'),
    total: amountSchema.describe('The price as booked, in minor units of the currency'),
    currency: z.string(),
    wishMet: z.boolean().nullable().describe('Null when no wish was made'),
    tickets: z.array(ticketSchema),
  })
  .meta({ id: 'Order' });
export type Order = z.infer<typeof orderSchema>;

/** In one refund or change: the largest party that the rules can allow, on three trains. */
export const MAX_TICKETS_NAMED = 150;
