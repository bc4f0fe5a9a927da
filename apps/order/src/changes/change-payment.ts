import type { Bill, PaymentReceived } from '#contracts';
import { checkPayable, describeTickets } from '../payments/order-payment.js';
import { termsFor } from '../refunds/payout.js';
import type { Draft } from '../state/draft.js';
import { totalsOf } from './change-price.js';
import { completeChange, findChange, noSuchChange, viewOf } from './change-steps.js';

/** The buyer can pay for a change, and so can the clerk who made it for them. */
export function billChange({ state, now }: Draft, changeId: string, payerId: string): Bill {
  const change = findChange(state, changeId);
  if (!change || ![state.accountId, change.caller.accountId].includes(payerId))
    throw noSuchChange();
  checkPayable(change, now, 'change_not_unpaid');
  change.attempted = true;
  const { orderId, toPay, currency, tickets, expiresAt } = viewOf(state, change);
  return {
    purpose: 'change',
    subjectId: changeId,
    orderId,
    accountId: state.accountId,
    amount: toPay,
    currency,
    description: describeTickets(tickets),
    expiresAt,
  };
}

export function payChange(
  draft: Draft,
  { subjectId, paymentId, amount, provider }: PaymentReceived,
): boolean {
  const change = findChange(draft.state, subjectId);
  if (change?.status !== 'unpaid' || amount !== totalsOf(change.swaps).toPay) return false;
  for (const { oldTicketId, toPay } of change.swaps) {
    // First, so that the change's fee comes out of the change's own payment.
    draft.state.shares[oldTicketId]?.unshift({ paymentId, amount: toPay });
  }
  // A buyer who pays online may have left the window, so nothing comes out of a till.
  const reason = 'ticket-changed';
  completeChange(draft, change, provider === 'cash' ? termsFor(change.caller, reason) : { reason });
  return true;
}
