import { operatorSettingsSchema, refundRequested } from '#contracts';
import type { Booking, Caller, PaymentReceived, RefundRequested, Ticket } from '#contracts';
import { newId } from '#platform';
import { requestChange, takeReplacement } from '../changes/change-steps.js';
import { receivePayment } from '../payments/receive-payment.js';
import { refund } from '../refunds/refund.js';
import { cancelRun } from '../runs/disruptions.js';
import { Draft, type Decision } from './draft.js';
import { stateOf } from './order-state.js';

export const NOW = Date.parse('2030-06-09T12:00:00+08:00');
export const BUYER: Caller = { accountId: newId(), role: 'passenger', channel: 'web' };

export const SETTINGS = operatorSettingsSchema.parse({
  name: 'Test Railway',
  currency: 'CNY',
  timeZone: 'Asia/Shanghai',
  classes: {},
  rules: { change: { maxChanges: 3 } },
});

const station = (code: string) => ({ code, name: code, timeZone: 'Asia/Shanghai' });

/** From A to B on a day of June 2030. */
export function ticket(fare: number, day = 10): Ticket {
  return {
    id: newId(),
    status: 'unpaid',
    runId: `T1_${day}`,
    trainNumber: 'T1',
    from: station('A'),
    to: station('B'),
    departsAt: `2030-06-${day}T08:00:00+08:00`,
    arrivesAt: `2030-06-${day}T10:00:00+08:00`,
    passenger: {
      id: newId(),
      realName: 'Test Passenger',
      category: 'adult',
      document: { type: 'passport', number: 'T***1' },
    },
    seatClass: 'second',
    fare,
    seats: [],
  };
}

export function booking(tickets = [ticket(10_000)]): Booking {
  return {
    accountId: BUYER.accountId,
    channel: 'web',
    fingerprints: tickets.map((_, index) => String(index)),
    order: {
      id: newId(),
      status: 'unpaid',
      createdAt: '2030-06-09T12:00:00+08:00',
      expiresAt: '2030-06-09T12:10:00+08:00',
      total: tickets.reduce((sum, { fare }) => sum + fare, 0),
      currency: 'CNY',
      wishMet: null,
      tickets,
    },
  };
}

export function paymentFor(
  { order }: Pick<Booking, 'order'>,
  differences: Partial<PaymentReceived> = {},
): PaymentReceived {
  return {
    purpose: 'order',
    subjectId: order.id,
    orderId: order.id,
    accountId: BUYER.accountId,
    amount: order.total,
    currency: order.currency,
    paymentId: newId(),
    provider: 'sandbox',
    paidAt: order.createdAt,
    ...differences,
  };
}

/** One order in memory, with the money that it was sent and the events that it gave out. */
export class TestOrder {
  now = NOW;
  readonly payments: PaymentReceived[] = [];
  private readonly events: Draft['events'] = [];

  constructor(public state = stateOf(booking())) {}

  static paid(tickets: Ticket[]) {
    const order = new TestOrder(stateOf(booking(tickets)));
    order.pay();
    return order;
  }

  get statuses() {
    return this.state.order.tickets.map(({ status }) => status);
  }

  /** One for each id, as the pay service takes them. */
  get refunds() {
    const requests: RefundRequested[] = this.sent(refundRequested);
    return [...new Map(requests.map((request) => [request.id, request])).values()];
  }

  sent({ name }: { name: string }) {
    return this.events.flatMap(({ topic, message }) =>
      topic === name ? JSON.parse(String(message)) : [],
    );
  }

  apply<Result>(decide: Decision<Result>) {
    const draft = new Draft(JSON.parse(JSON.stringify(this.state)), this.now);
    const result = decide(draft);
    this.state = draft.state;
    this.events.push(...draft.events);
    return result;
  }

  pay(differences?: Partial<PaymentReceived>) {
    const payment = paymentFor(this.state, differences);
    this.payments.push(payment);
    this.apply((draft) => receivePayment(draft, payment));
    return payment;
  }

  refund({ id }: Ticket) {
    const call = { caller: BUYER, idempotencyKey: newId(), request: [id] };
    return this.apply((draft) => refund(draft, call, SETTINGS));
  }

  cancelRun(runId: string, at = this.now) {
    this.apply((draft) => cancelRun(draft, { runId, cancelledAt: new Date(at).toISOString() }));
  }

  /** Requests a change. `hold` then delivers the ticket service's answer. */
  change(old: Ticket, replacement: Ticket, caller = BUYER) {
    const tickets = [{ ticketId: old.id, seatClass: 'second' }];
    const request = { runId: replacement.runId, from: 'A', to: 'B', tickets };
    const call = { id: newId(), caller, idempotencyKey: newId(), request };
    const { id, expiresAt } = this.apply((draft) => requestChange(draft, call, SETTINGS));
    const held = {
      changeId: id,
      orderId: this.state.order.id,
      accountId: BUYER.accountId,
      expiresAt,
      tickets: [{ ...replacement, passenger: old.passenger }],
    };
    return { id, hold: () => this.apply((draft) => takeReplacement(draft, held, SETTINGS)) };
  }
}
