import type { OperatorSettings, Ticket, TicketStatus } from '#contracts';
import { categoryCodeOf } from './people.js';
import { seatTypeOf } from './seat-types.js';
import { dateOf, fenOf, timeOf } from './values.js';

const CANCELLED = { status: 30, statusName: '已取消' };
/** The client prints a seat number whatever it is, even null. */
const STANDING = '无座';

export const ITEM_STATUSES: Record<TicketStatus, { status: number; statusName: string }> = {
  unpaid: { status: 0, statusName: '待支付' },
  paid: { status: 10, statusName: '已支付' },
  used: { status: 20, statusName: '已进站' },
  cancelled: CANCELLED,
  expired: CANCELLED,
  refunded: { status: 40, statusName: '已退票' },
  changed: { status: 50, statusName: '已改签' },
};

export function rideFields({ trainNumber, from, to, departsAt, arrivesAt }: Ticket): object {
  return {
    trainNumber,
    departure: from.name,
    arrival: to.name,
    ridingDate: dateOf(departsAt),
    departureTime: timeOf(departsAt),
    arrivalTime: timeOf(arrivesAt),
  };
}

export function seatFields(
  { seatClass, seats: [seat], passenger, fare }: Ticket,
  { classes, currency }: OperatorSettings,
): object {
  return {
    seatType: seatTypeOf(classes, seatClass),
    carriageNumber: seat?.carriage ?? null,
    seatNumber: seat?.seat ?? STANDING,
    realName: passenger.realName,
    ticketType: categoryCodeOf(passenger.category),
    amount: fenOf(fare, currency),
  };
}
