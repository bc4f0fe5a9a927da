import { z } from 'zod';
import { defineTopic, type EventOf } from '../events/topic.js';
import { idSchema } from '../http/values.js';
import { orderSchema } from '../order/order.js';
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
  }),
});
export type Booking = EventOf<typeof seatsBooked>;
