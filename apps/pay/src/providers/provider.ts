import type { PaymentRecord } from '../payments/payment.entity.js';

/** What a provider is told of a payment. It knows the payment by this id. */
export type Attempt = Pick<
  PaymentRecord,
  'id' | 'amount' | 'currency' | 'description' | 'reference' | 'createdAt' | 'expiresAt'
>;

export type Checkout = Pick<PaymentRecord, 'checkoutUrl' | 'reference'>;

/** What a provider says of a payment. `closed` means that it can never be paid. */
export type Report = { paymentId: string; reference?: string } & (
  { state: 'open' | 'closed' } | { state: 'paid'; amount: number; currency: string }
);

/** A refund that the provider had called paid, and whose money has come back. */
export interface FailedRefund {
  refundId: string;
}

export interface Notification {
  bytes: Uint8Array;
  headers: Record<string, string | string[] | undefined>;
}

export interface RefundOrder {
  /** The request number: asking again with it must not return the money again. */
  id: string;
  amount: number;
  payment: Attempt;
}

/** Every method may be repeated, and throws if the provider's answer is unknown. */
export interface PaymentProvider {
  /** How many calls recurring work may have in flight. */
  readonly concurrency: number;
  open(attempt: Attempt, returnUrl: string): Promise<Checkout>;
  query(attempt: Attempt): Promise<Report>;
  /** Stops further payment if it can, and reports a payment that came first. */
  close(attempt: Attempt): Promise<Report>;
  /** Resolves only once the money is returned. */
  refund(order: RefundOrder): Promise<void>;
  /** Throws `notification_refused` at a forgery. Undefined is news that does not concern us. */
  readNotification(notification: Notification): Report | FailedRefund | undefined;
}
