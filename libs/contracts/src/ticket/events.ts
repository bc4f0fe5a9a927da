import { z } from 'zod';
import { defineTopic, type EventOf } from '../events/topic.js';
import { amountSchema, idSchema, instantSchema } from '../http/values.js';
import { orderSchema, ticketSchema } from '../order/order.js';
import { salesChannelSchema } from '../seats/index.js';
import { fingerprintSchema } from '../user/traveller.js';

export const seatsBooked = defineTopic({
  name: 'seats-booked',
  summary: 'Seats are held for a new order',
  schema: z.object({
    accountId: idSchema,
    channel: salesChannelSchema,
    order: orderSchema,
    fingerprints: z.array(fingerprintSchema).describe("Of each ticket's document, in order"),
    prepayment: z
      .object({ paymentId: idSchema, amount: amountSchema })
      .optional()
      .describe('Present when a waitlist request was served: the order starts paid'),
  }),
});
export type Booking = EventOf<typeof seatsBooked>;

export const replacementHeld = defineTopic({
  name: 'replacement-held',
  summary: 'Seats are held for a change. The old tickets keep theirs until it completes',
  schema: z.object({
    changeId: idSchema,
    orderId: idSchema,
    accountId: idSchema,
    expiresAt: instantSchema,
    tickets: z.array(ticketSchema).describe('In the order of the tickets that they replace'),
  }),
});
export type Replacement = EventOf<typeof replacementHeld>;

const ordersOnRun = z.object({
  runId: z.string(),
  orderIds: z.array(idSchema).describe('Some of the orders with seats on it; more events follow'),
});

export const runCancelled = defineTopic({
  name: 'run-cancelled',
  summary: 'The operator has cancelled a run',
  schema: ordersOnRun.extend({ cancelledAt: instantSchema }),
});
export type RunCancelled = EventOf<typeof runCancelled>;

export const runRetimed = defineTopic({
  name: 'run-retimed',
  summary: 'A new timetable gives a run other times at the same stops',
  schema: ordersOnRun.extend({
    version: z.int().describe('Of the run: the highest is the latest'),
    stops: z.array(
      z.object({
        code: z.string(),
        arrivesAt: instantSchema,
        departsAt: instantSchema,
        boards: z.boolean().optional().describe('True if absent'),
        alights: z.boolean().optional().describe('True if absent'),
      }),
    ),
  }),
});
export type RunRetimed = EventOf<typeof runRetimed>;
