import { hash } from 'node:crypto';
import { z } from 'zod';
import {
  accountApi,
  dateInZone,
  idSchema,
  issuedTicketApi,
  keepsSeat,
  orderApi,
  pagingSchema,
  type OperatorSettings,
  type Order,
  type Paging,
  type Profile,
  type Ticket,
} from '#contracts';
import { documentFields } from './people.js';
import { ITEM_STATUSES, rideFields, seatFields } from './tickets.js';
import { codedSchema, ifGiven, translation } from './translation.js';

/** In the order of `statusType`. */
const STATUS_LISTS = ['unpaid', 'paid,refunded', 'completed'];

const paging = z.object({
  current: pagingSchema.shape.page,
  size: pagingSchema.shape.pageSize.unwrap().default(10),
});

export const ORDERS = [
  translation({
    method: 'GET',
    url: '/api/order-service/order/ticket/query',
    admitAs: orderApi.getOrder,
    input: z.object({ orderSn: idSchema }),
    async answer({ orderSn: id }, exchange) {
      const [order, reader] = await Promise.all([
        exchange.call(orderApi.getOrder, { params: { id } }),
        exchange.call(accountApi.getProfile, {}),
      ]);
      // Staff can read orders that are not their own.
      const buyer = reader.role === 'passenger' ? reader : undefined;
      return presentOrder(order, buyer, await exchange.operator());
    },
  }),
  translation({
    method: 'GET',
    url: '/api/order-service/order/ticket/page',
    admitAs: orderApi.listOrders,
    input: paging.extend({ statusType: ifGiven(codedSchema(STATUS_LISTS)) }),
    async answer({ current: page, size: pageSize, statusType: status }, exchange) {
      const [found, buyer, operator] = await Promise.all([
        exchange.call(orderApi.listOrders, { query: { page, pageSize, status } }),
        exchange.call(accountApi.getProfile, {}),
        exchange.operator(),
      ]);
      return pageOf(
        found,
        found.orders.map((order) => presentOrder(order, buyer, operator)),
      );
    },
  }),
  translation({
    method: 'GET',
    url: '/api/order-service/order/ticket/self/page',
    admitAs: issuedTicketApi.listOwnTickets,
    input: paging,
    async answer({ current: page, size: pageSize }, exchange) {
      const found = await exchange.call(issuedTicketApi.listOwnTickets, {
        query: { page, pageSize },
      });
      const operator = await exchange.operator();
      return pageOf(
        found,
        found.tickets.map((ticket) => ({ ...rideFields(ticket), ...seatFields(ticket, operator) })),
      );
    },
  }),
];

function pageOf({ page, pageSize, total }: Paging & { total: number }, records: object[]): object {
  return { current: page, size: pageSize, total, records };
}

function presentOrder(
  order: Order,
  buyer: Profile | undefined,
  operator: OperatorSettings,
): object {
  const tickets = order.tickets.toSorted((one, other) => rankOf(one) - rankOf(other));
  const [first] = tickets;
  return {
    orderSn: order.id,
    ...(first && { trainId: numberFor(first.runId), ...rideFields(first) }),
    orderTime: dateInZone(Date.parse(order.createdAt), operator.timeZone),
    passengerDetails: tickets.map((ticket) => ({
      id: ticket.id,
      userId: buyer?.id ?? null,
      username: buyer?.username ?? null,
      ...seatFields(ticket, operator),
      ...documentFields(ticket.passenger.document),
      ...ITEM_STATUSES[ticket.status],
    })),
  };
}

/** The client offers a refund only while an order's first ticket is a paid one. */
function rankOf({ status }: Ticket): number {
  if (status === 'paid') return 0;
  return keepsSeat(status) ? 1 : 2;
}

/** Here alone a `trainId` is a number. It tells runs apart, and no endpoint takes it. */
function numberFor(runId: string): number {
  return hash('sha256', runId, 'buffer').readUIntBE(0, 6);
}
