import { sumOf, type Booking, type Order, type OrderStatus, type Ticket } from '#contracts';

/** Part of a payment. */
export interface Share {
  paymentId: string;
  amount: number;
}

/** Everything known of an order. It is stored as one value, so it always changes as a whole. */
export interface OrderState {
  accountId: string;
  /** As its owner sees it. */
  order: Order;
  /** Of the document on each ticket first booked, in order. */
  fingerprints: string[];
  /** Whether the pay service has asked for the bill, and so may have money on the way. */
  attempted: boolean;
  acceptedPaymentIds: string[];
  /** By ticket id, the money behind each ticket that is paid or used. It adds up to the fare. */
  shares: Record<string, Share[] | undefined>;
  fees: number;
}

export function stateOf({ accountId, order, fingerprints }: Booking): OrderState {
  return {
    accountId,
    order,
    fingerprints,
    attempted: false,
    acceptedPaymentIds: [],
    shares: {},
    fees: 0,
  };
}

export function isPaidFor({ status }: Ticket): boolean {
  return status === 'paid' || status === 'used';
}

/** Once an order is paid, its status follows from its tickets. */
export function statusAfterPayment(tickets: readonly Ticket[]): OrderStatus {
  if (tickets.some(({ status }) => status === 'paid')) return 'paid';
  return tickets.some(({ status }) => status === 'used') ? 'completed' : 'refunded';
}

/** What the operator should be left with. */
export function earnings({ order, fees }: OrderState): number {
  return sumOf(order.tickets.filter(isPaidFor), ({ fare }) => fare) + fees;
}

/** A replacement is for the passenger of an earlier ticket, and so for the same document. */
export function fingerprintOf(state: OrderState, { passenger }: Ticket): string | undefined {
  const first = state.order.tickets.findIndex((ticket) => ticket.passenger.id === passenger.id);
  return state.fingerprints[first];
}
