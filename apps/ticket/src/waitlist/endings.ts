import { noticeRaised, refundRequested, type RefundRequested } from '#contracts';
import { derivedId } from '#platform';
import type { Draft } from '../writer/draft.js';
import { saveEntry, type Entry } from './entry.js';

export function refund(
  draft: Draft,
  paymentId: string,
  amount: number,
  reason: RefundRequested['reason'],
): void {
  draft.emit(refundRequested, {
    id: derivedId(paymentId, reason),
    paymentId,
    amount,
    fee: 0,
    reason,
  });
}

/** Closes a request unserved, and returns all of its prepayment. */
export function endEntry(
  draft: Draft,
  entry: Entry,
  reason: 'withdrawn' | 'lapsed' | 'run-cancelled',
): void {
  entry.status = reason === 'withdrawn' ? 'withdrawn' : 'lapsed';
  saveEntry(draft, entry);
  if (!entry.payment) return;
  refund(draft, entry.payment.id, entry.prepayment, 'waitlist-ended');
  const facts = { kind: 'waitlist-ended' as const, requestId: entry.id, reason };
  draft.emit(noticeRaised, { id: entry.id, accountId: entry.accountId, facts });
}

/** Drops the choices on cancelled runs, and ends a request that has no other. */
export function dropCancelledChoices(draft: Draft, entry: Entry): void {
  const left = entry.choices.filter(
    ({ runId }) => draft.stockOf(runId)?.state.status !== 'cancelled',
  );
  if (left.length === 0) {
    endEntry(draft, entry, 'run-cancelled');
  } else {
    entry.choices = left;
    saveEntry(draft, entry);
  }
}
