import { z } from 'zod';
import { auditInvariants, auditOrders } from '../audit/endpoints.js';
import { defineApi } from '../http/endpoint.js';
import { amountSchema, byId, idSchema, typedText } from '../http/values.js';
import { orderSchema } from '../order/order.js';
import { preferencesSchema } from '../seats/index.js';
import { seatsBooked } from './events.js';

export const tripSchema = z.object({
  runId: z.string().max(200),
  from: typedText(100).describe('Station code'),
  to: typedText(100).describe('Station code'),
});
export type TripRequest = z.infer<typeof tripSchema>;

export const seatClassSchema = typedText(100);

const bookingRequestSchema = tripSchema
  .extend({
    passengers: z
      .array(z.object({ passengerId: idSchema, seatClass: seatClassSchema }))
      .min(1)
      .max(100),
    preferences: preferencesSchema.optional(),
    connections: z
      .array(
        tripSchema.extend({
          seatClass: seatClassSchema.optional().describe("Each passenger's own unless given"),
          preferences: preferencesSchema.optional(),
        }),
      )
      .max(2)
      .optional()
      .describe('The further parts of a journey with transfers, in order'),
  })
  .meta({ id: 'BookingRequest' });
export type BookingRequest = z.infer<typeof bookingRequestSchema>;

export const bookingApi = defineApi('ticket', {
  book: {
    method: 'POST',
    path: '/orders',
    summary: 'Book seats',
    unlogged: true,
    description: 'All or nothing. The seats are held until `expiresAt`.',
    idempotent: true,
    bundled: true,
    body: bookingRequestSchema,
    status: 201,
    response: orderSchema,
    refusals: [
      'sold_out',
      'wish_unavailable',
      'trip_conflict',
      'unpaid_order_exists',
      'too_many_cancellations',
      'not_on_sale',
      'sales_closed',
      'unknown_run',
      'unknown_seat_class',
      'unknown_passenger',
      'invalid_trip',
      'invalid_party',
    ],
  },
  findBookings: {
    method: 'POST',
    path: '/bookings',
    access: 'internal',
    summary: 'The bookings behind order ids, for when their events have not arrived',
    body: z.object({ orderIds: z.array(idSchema) }),
    response: z.array(seatsBooked.schema).describe('Unknown ids are left out'),
  },
  listUnpaidBookings: {
    method: 'GET',
    path: '/accounts/:id/unpaid-bookings',
    access: 'internal',
    summary: 'Includes every booking of the account that the order service has not heard of',
    params: byId,
    response: z.array(seatsBooked.schema),
  },
  countLiveTickets: {
    method: 'GET',
    path: '/accounts/:id/live-tickets',
    access: 'internal',
    summary: "The account's tickets that have not yet arrived, and its open waitlist requests",
    params: byId,
    response: z.object({ count: z.int() }),
  },
  auditInvariants,
  auditOrders: auditOrders(
    z.object({
      orderId: idSchema,
      state: z.enum(['unpaid', 'settled', 'waitlisted']),
      seatedTicketIds: z.array(idSchema),
      prepaid: amountSchema.describe('What is held for a waitlist request that is still open'),
    }),
  ),
});
