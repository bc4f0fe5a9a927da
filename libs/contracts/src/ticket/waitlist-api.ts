import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import {
  amountSchema,
  byId,
  idSchema,
  instantSchema,
  pageFields,
  pagingSchema,
} from '../http/values.js';
import { ticketSchema } from '../order/order.js';
import { openBills } from '../pay/open-bills.js';
import { seatClassSchema, tripSchema } from './booking-api.js';

const waitlistStatusSchema = z.enum(['unpaid', 'waiting', 'served', 'withdrawn', 'lapsed']);
export type WaitlistStatus = z.infer<typeof waitlistStatusSchema>;

const waitlistChoiceSchema = ticketSchema
  .pick({
    runId: true,
    trainNumber: true,
    from: true,
    to: true,
    departsAt: true,
    arrivesAt: true,
    seatClass: true,
  })
  .extend({
    place: z
      .int()
      .nullable()
      .describe('In the line for this run and class, from 1; null when not in it'),
  });

const waitlistRequestSchema = z
  .object({
    id: idSchema,
    status: waitlistStatusSchema,
    createdAt: instantSchema,
    expiresAt: instantSchema.describe('The deadline for the prepayment'),
    deadline: instantSchema.describe('When the request lapses if it has not been served'),
    prepayment: amountSchema.describe('The price of the dearest choice'),
    currency: z.string(),
    passengers: z.array(ticketSchema.shape.passenger),
    choices: z.array(waitlistChoiceSchema),
    orderId: idSchema.nullable().describe('Set once served'),
  })
  .meta({ id: 'WaitlistRequest' });
export type WaitlistRequest = z.infer<typeof waitlistRequestSchema>;

const waitlistApplicationSchema = z.object({
  passengerIds: z.array(idSchema).min(1).max(100),
  choices: z
    .array(tripSchema.extend({ seatClass: seatClassSchema }))
    .min(1)
    .max(200),
  deadline: z.iso.datetime({ offset: true }).optional().describe('The latest allowed unless given'),
});
export type WaitlistApplication = z.infer<typeof waitlistApplicationSchema>;

export const waitlistApi = defineApi('ticket', {
  joinWaitlist: {
    method: 'POST',
    path: '/waitlist',
    summary: 'Ask for seats on sold-out trains',
    description: 'The request joins the line when its prepayment arrives.',
    idempotent: true,
    body: waitlistApplicationSchema,
    status: 201,
    response: waitlistRequestSchema,
    refusals: [
      'seats_available',
      'too_many_waitlist_requests',
      'invalid_waitlist_request',
      'trip_conflict',
      'not_on_sale',
      'sales_closed',
      'unknown_run',
      'unknown_seat_class',
      'unknown_passenger',
      'invalid_trip',
      'invalid_party',
    ],
  },
  listWaitlistRequests: {
    method: 'GET',
    path: '/waitlist',
    summary: 'Your waitlist requests, newest first',
    query: pagingSchema,
    response: z.object({ requests: z.array(waitlistRequestSchema), ...pageFields }),
  },
  getWaitlistRequest: {
    method: 'GET',
    path: '/waitlist/:id',
    summary: 'A waitlist request, with its place in each line',
    params: byId,
    response: waitlistRequestSchema,
  },
  withdrawWaitlistRequest: {
    method: 'POST',
    path: '/waitlist/:id/withdraw',
    summary: 'Leave the line, and get the prepayment back',
    params: byId,
    response: waitlistRequestSchema,
    refusals: ['waitlist_request_closed'],
  },
  openBills,
});
