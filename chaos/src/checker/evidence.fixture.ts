import { History } from '../history.js';
import { STOPS } from '../railway.js';
import type { Evidence } from './evidence.js';

export const FARE = 100;
export const DEADLINE = 60_000;
export const READ_AT = 100_000;

const hour = (count: number) => new Date(count * 3_600_000).toISOString();

/** An order of one business ticket between two stops, which are an hour apart. */
export function order(id: string, status: string, differences: object = {}): any {
  const {
    from = 0,
    to = 2,
    seat = '01A',
    passenger = `of ${id}`,
    accountId = id,
  }: any = differences;
  const ticket = {
    id: `${id} ticket`,
    status,
    runId: 'run',
    from: { code: STOPS[from] },
    to: { code: STOPS[to] },
    departsAt: hour(from),
    arrivesAt: hour(to),
    passenger: { id: passenger },
    seatClass: 'business',
    fare: FARE,
    seats: [{ carriage: '01', seat }],
  };
  return { id, accountId, status, expiresAt: new Date(DEADLINE).toISOString(), tickets: [ticket] };
}

/** A call that took a millisecond, and succeeded if it has an answer. */
export function operation(name: string, at: number, input: object, answer?: any): any {
  const outcome = answer ? 'done' : 'unknown';
  const { accountId } = answer ?? {};
  return { name, accountId, input, from: at, to: at + 1, attempts: [], outcome, answer };
}

export function booked(now: any, at = 0) {
  const tickets = now.tickets.map((ticket: object) => ({ ...ticket, status: 'unpaid' }));
  return operation('book', at, { idempotencyKey: now.id }, { ...now, status: 'unpaid', tickets });
}

/** The provider's record of an order's payment, and a ledger that agrees with it. */
export function money(orderId: string, paid: number, refunded = 0) {
  const ids = { orderId, paymentId: `${orderId} payment` };
  return {
    charges: [{ ...ids, paid, refunded }],
    ledger: [
      { ...ids, account: 'provider:stripe', debit: paid - refunded },
      { ...ids, account: 'sales', debit: refunded - paid },
    ],
  };
}

/** Unless told otherwise, each order was booked at the start, and nothing else happened. */
export function evidence(given: Partial<Evidence> & { operations?: any[] }): Evidence {
  const { orders = [], operations = orders.map((each) => booked(each)) } = given;
  return {
    history: new History(operations),
    readAt: READ_AT,
    dueBy: 0,
    isAllDue: false,
    sharedDocuments: new Map(),
    orders,
    requests: [],
    counts: [],
    charges: [],
    ledger: [],
    deadLetters: [],
    malformedMarks: [],
    ...given,
  };
}
