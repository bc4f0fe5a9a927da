import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  bookingApi,
  idSchema,
  orderApi,
  Problem,
  refundApi,
  searchApi,
  type Order,
  type StationName,
} from '#contracts';
import type { Exchange } from './exchange.js';
import { documentFields } from './people.js';
import { classesOnSale } from './seat-types.js';
import { seatFields } from './tickets.js';
import { codedSchema, ifGiven, integerSchema, translation } from './translation.js';

const purchaseSchema = z.object({
  trainId: z.string(),
  departure: z.string().trim(),
  arrival: z.string().trim(),
  passengers: z.array(z.object({ passengerId: idSchema, seatType: integerSchema })),
  chooseSeats: ifGiven(z.array(z.string())),
});

const refundSchema = z
  .object({
    orderSn: idSchema,
    type: codedSchema(['listed', 'all'] as const),
    subOrderRecordIdReqList: ifGiven(z.array(idSchema)),
  })
  .refine(
    ({ type, subOrderRecordIdReqList: listed }) => type === 'all' || listed?.length,
    'Choose the tickets to refund',
  );

export const SALES = [
  ...['/api/ticket-service/ticket/purchase', '/api/ticket-service/ticket/purchase/v2'].map((url) =>
    translation({
      method: 'POST',
      url,
      admitAs: bookingApi.book,
      input: purchaseSchema,
      answer: purchase,
    }),
  ),
  translation({
    method: 'POST',
    url: '/api/ticket-service/ticket/cancel',
    admitAs: orderApi.cancelOrder,
    input: z.object({ orderSn: idSchema }),
    async answer({ orderSn: id }, exchange) {
      await exchange.call(orderApi.cancelOrder, { params: { id } });
    },
  }),
  translation({
    method: 'POST',
    url: '/api/ticket-service/ticket/refund',
    admitAs: refundApi.refundTickets,
    input: refundSchema,
    failsWithStatus: true,
    async answer(request, exchange) {
      const params = { id: request.orderSn };
      const body = {
        ticketIds: ticketsToRefund(await exchange.call(orderApi.getOrder, { params }), request),
      };
      await exchange.call(refundApi.refundTickets, { params, body, idempotencyKey: randomUUID() });
    },
  }),
];

async function purchase(
  { trainId: runId, departure, arrival, passengers, chooseSeats }: z.infer<typeof purchaseSchema>,
  exchange: Exchange,
): Promise<object> {
  const { stops } = await exchange.call(searchApi.getRun, { params: { runId } });
  const operator = await exchange.operator();
  const classes = classesOnSale(operator.classes);
  const body = {
    runId,
    from: codeOfStop(stops, departure),
    to: codeOfStop(stops, arrival),
    passengers: passengers.map(({ passengerId, seatType }) => {
      const seatClass = classes.get(seatType);
      if (seatClass) return { passengerId, seatClass };
      throw new Problem('unknown_seat_class', `This railway sells no seat type ${seatType}`);
    }),
    preferences: chooseSeats?.length ? { letters: chooseSeats } : undefined,
  };
  // A key made from the request would replay a cancelled order to someone who books it again.
  const order = await exchange.call(bookingApi.book, { body, idempotencyKey: randomUUID() });
  return {
    orderSn: order.id,
    ticketOrderDetails: order.tickets.map((ticket) => ({
      ...seatFields(ticket, operator),
      ...documentFields(ticket.passenger.document),
    })),
  };
}

function codeOfStop(stops: StationName[], name: string): string {
  const stop = stops.find((each) => each.name === name);
  if (!stop) throw new Problem('invalid_trip', `This train does not stop at ${name}`);
  return stop.code;
}

/**
 * Leaves out tickets that are already given up, since the client's dialog keeps them ticked. If
 * that is all of them they stay in, for the order service to refuse.
 */
function ticketsToRefund(
  { tickets }: Order,
  { type, subOrderRecordIdReqList: listed = [] }: z.infer<typeof refundSchema>,
): string[] {
  const asked = type === 'all' ? tickets.map(({ id }) => id) : listed;
  const givenUp = new Set(
    tickets
      .filter(({ status }) => status === 'refunded' || status === 'changed')
      .map(({ id }) => id),
  );
  const left = asked.filter((id) => !givenUp.has(id));
  return left.length > 0 ? left : asked;
}
