import type { Order, WaitlistRequest } from '#contracts';
import type { History } from '../history.js';

export type Owned<Thing> = Thing & { accountId: string };

/** One payment in the provider's own records. */
export interface Charge {
  paymentId: string;
  orderId: string;
  paid: number;
  refunded: number;
}

export interface LedgerLine {
  account: string;
  /** Negative for a credit. */
  debit: number;
  orderId: string;
  paymentId: string;
}

/** What a search says remains. */
export interface Count {
  runId: string;
  seatClass: string;
  from: string;
  to: string;
  remaining: number;
}

/** What the clients were told, beside what the API and the provider say now. */
export interface Evidence {
  history: History;
  /** When the reading began. */
  readAt: number;
  /** Whatever was due by then must have happened. */
  dueBy: number;
  /** Whether that includes the deadline of every change. */
  isAllDue: boolean;
  sharedDocuments: Map<string, string>;
  orders: Owned<Order>[];
  requests: Owned<WaitlistRequest>[];
  counts: Count[];
  charges: Charge[];
  ledger: LedgerLine[];
  deadLetters: { topic: string; message: string; reason: string }[];
  malformedMarks: string[];
}

export type Books = Pick<Evidence, 'charges' | 'ledger'>;

export interface Breach {
  rule: string;
  /** What it is about, in words that stay the same from one reading to the next. */
  subject: string;
  detail: string;
}

/** The checker's own word on it: no rule here may lean on the product's logic. */
export function isLive({ status }: { status: string }): boolean {
  return status === 'unpaid' || status === 'paid';
}
