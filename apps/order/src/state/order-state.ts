import { sumOf } from '#contracts';
import type {
  Booking,
  Caller,
  ChangeRequest,
  ChangeStatus,
  Order,
  OrderStatus,
  ProblemCode,
  RunRetimed,
  Ticket,
  TicketRefund,
} from '#contracts';
import type { ChangeHistory } from '#fares';

/** Part of a payment. */
export interface Share {
  paymentId: string;
  amount: number;
}

/** What was kept of a payment when a ticket was refunded or changed. */
export interface Fee extends Share {
  ticketId: string;
}

/** A request that succeeded, kept so that its Idempotency-Key gets the same answer again. */
export interface Keyed<Request> {
  caller: Caller;
  idempotencyKey: string;
  request: Request;
}

/** One ticket's part of a change. */
export interface Swap {
  oldTicketId: string;
  newTicketId: string;
  fee: number;
  toPay: number;
  toReturn: number;
  history: ChangeHistory;
}

export type Retiming = Pick<RunRetimed, 'version' | 'stops'>;

export interface ChangeState extends Keyed<ChangeRequest> {
  id: string;
  status: ChangeStatus;
  /** Fees are those of this moment, however long the payment takes. */
  requestedAt: number;
  maxFee?: number;
  expiresAt: string;
  attempted: boolean;
  /** Empty until the seats are held. */
  swaps: Swap[];
  /** Of the new run, if word of it came before the seats did. */
  retiming?: Retiming;
  /** Why it was cancelled, if the rules or its fee forbade it by the time its seats were held. */
  refusal?: { code: ProblemCode; detail: string };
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
  fees: Fee[];
  /** By ticket id, when it was refunded or changed. */
  endedAt: Record<string, number | undefined>;
  refunds: (Keyed<string[]> & { answer: TicketRefund })[];
  changes: ChangeState[];
  boardedTicketIds: string[];
  /** By run id, the version of the last retiming applied. */
  runVersions: Record<string, number | undefined>;
}

export function stateOf({ accountId, order, fingerprints }: Booking): OrderState {
  return {
    accountId,
    order,
    fingerprints,
    attempted: false,
    acceptedPaymentIds: [],
    shares: {},
    fees: [],
    endedAt: {},
    refunds: [],
    changes: [],
    boardedTicketIds: [],
    runVersions: {},
  };
}

export function ticketOf({ order }: OrderState, ticketId: string): Ticket {
  const ticket = order.tickets.find(({ id }) => id === ticketId);
  if (!ticket) throw new Error(`Order ${order.id} has no ticket ${ticketId}`);
  return ticket;
}

/** The swap that made a ticket, unless it was booked with the order. */
export function swapBehind({ changes }: OrderState, ticketId: string): Swap | undefined {
  return changes.flatMap(({ swaps }) => swaps).find(({ newTicketId }) => newTicketId === ticketId);
}

export function isPending({ status }: ChangeState): boolean {
  return status === 'requested' || status === 'unpaid';
}

export function pendingChangeOf(state: OrderState, { id }: Ticket): ChangeState | undefined {
  return state.changes.find(
    (change) => isPending(change) && change.request.tickets.some(({ ticketId }) => ticketId === id),
  );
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
  const fares = sumOf(order.tickets.filter(isPaidFor), ({ fare }) => fare);
  return fares + sumOf(fees, ({ amount }) => amount);
}

/** A replacement is for the passenger of an earlier ticket, and so for the same document. */
export function fingerprintOf(state: OrderState, { passenger }: Ticket): string | undefined {
  const first = state.order.tickets.findIndex((ticket) => ticket.passenger.id === passenger.id);
  return state.fingerprints[first];
}
