import { isoInZone, type Payment, type PaymentRefund, type PendingRefund } from '#contracts';
import type { PaymentRecord } from './payments/payment.entity.js';
import type { RefundRecord } from './refunds/refund.entity.js';

function shown(instant: Date, zone: string): string {
  return isoInZone(instant.getTime(), zone);
}

export function paymentView(payment: PaymentRecord, zone: string): Payment {
  const { accountId, payerId, reference, createdAt, expiresAt, paidAt, ...plain } = payment;
  return {
    ...plain,
    createdAt: shown(createdAt, zone),
    expiresAt: shown(expiresAt, zone),
    paidAt: paidAt && shown(paidAt, zone),
  };
}

export function refundView(refund: RefundRecord, zone: string): PaymentRefund {
  const { id, payment, amount, fee, reason, provider, createdAt, paidAt } = refund;
  return {
    id,
    paymentId: payment.id,
    orderId: payment.orderId,
    amount,
    fee,
    currency: payment.currency,
    reason,
    provider,
    status: paidAt ? 'paid' : 'pending',
    createdAt: shown(createdAt, zone),
    paidAt: paidAt && shown(paidAt, zone),
  };
}

export function pendingRefundView(refund: RefundRecord, zone: string): PendingRefund {
  const { attempts, lastError, nextAttemptAt } = refund;
  return {
    ...refundView(refund, zone),
    attempts,
    lastError,
    nextAttemptAt: nextAttemptAt && shown(nextAttemptAt, zone),
  };
}
