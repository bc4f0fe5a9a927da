import type { bookingApi, orderApi, OutputOf, payApi } from '#contracts';

/** What each service believes of one order. */
export interface Beliefs {
  orderId: string;
  ticket?: OutputOf<typeof bookingApi.auditOrders>[number];
  order?: OutputOf<typeof orderApi.auditOrders>[number];
  pay?: OutputOf<typeof payApi.auditOrders>[number];
}

/** The first way in which the services disagree, if they do. */
export function disagreement({ ticket, order, pay }: Beliefs): string | undefined {
  const kept = pay ? pay.taken - pay.returned : 0;
  const earned = (order?.earned ?? 0) + (ticket?.prepaid ?? 0);
  if (kept !== earned) return `${kept} of its money was kept, but ${earned} was earned or prepaid`;
  const booked = ticket !== undefined && ticket.state !== 'waitlisted';
  if (!order) return booked ? 'it was booked, but the order service does not have it' : undefined;
  if (!booked) return 'the ticket service has no booking for it';

  const seatless = order.seatedTicketIds.find((id) => !ticket.seatedTicketIds.includes(id));
  if (seatless) return `ticket ${seatless} has no seat`;
  const dead = ticket.seatedTicketIds.find((id) => !order.seatedTicketIds.includes(id));
  if (dead) return `a seat is still held for ticket ${dead}`;
  if ((ticket.state === 'unpaid') !== (order.status === 'unpaid')) {
    return `it is ${order.status}, but the ticket service counts it as ${ticket.state}`;
  }
  return undefined;
}
