import { groupBy, refundRequested, sumOf, type Caller, type RefundRequested } from '#contracts';
import { derivedId } from '#platform';
import type { Draft } from '../state/draft.js';
import type { Fee, Share } from '../state/order-state.js';

export type PayoutTerms = Pick<RefundRequested, 'reason' | 'clerkId'>;

/** What leaves the money behind a ticket as the ticket ends. */
export interface Withdrawal {
  ticketId: string;
  amount: number;
  fee: number;
}

/** A clerk pays out of the till. For anyone else, money goes back the way it came. */
export function termsFor({ role, accountId }: Caller, reason: PayoutTerms['reason']): PayoutTerms {
  return role === 'clerk' ? { reason, clerkId: accountId } : { reason };
}

/** Takes money from tickets' shares, and asks for one refund of each payment that it came from. */
export function payOut(draft: Draft, withdrawals: readonly Withdrawal[], terms: PayoutTerms): void {
  const parts = withdrawals.flatMap((withdrawal) =>
    withdraw(draft.state.shares[withdrawal.ticketId] ?? [], withdrawal),
  );
  for (const { ticketId } of withdrawals) draft.state.endedAt[ticketId] = draft.now;
  for (const { ticketId, paymentId, fee } of parts) {
    if (fee > 0) draft.state.fees.push({ ticketId, paymentId, amount: fee });
  }
  for (const [paymentId, ofPayment] of groupBy(parts, (part) => part.paymentId)) {
    draft.emit(refundRequested, {
      // A ticket ends once, so no other refund of this payment names the same tickets.
      id: derivedId(paymentId, ofPayment.map((part) => part.ticketId).join()),
      paymentId,
      amount: sumOf(ofPayment, (part) => part.amount),
      fee: sumOf(ofPayment, (part) => part.fee),
      ...terms,
    });
  }
}

/** Gives fees back to the payments that they were kept from. */
export function returnFees(draft: Draft, fees: readonly Fee[], terms: PayoutTerms): void {
  draft.state.fees = draft.state.fees.filter((fee) => !fees.includes(fee));
  for (const [paymentId, ofPayment] of groupBy(fees, (fee) => fee.paymentId)) {
    const id = derivedId(paymentId, `fees ${ofPayment.map((fee) => fee.ticketId).join()}`);
    const amount = sumOf(ofPayment, (fee) => fee.amount);
    draft.emit(refundRequested, { id, paymentId, amount, fee: -amount, ...terms });
  }
}

function withdraw(shares: Share[], withdrawal: Withdrawal): (Withdrawal & Share)[] {
  const owed = { ...withdrawal };
  const parts = shares.map((share) => {
    const fee = Math.min(owed.fee, share.amount);
    const amount = Math.min(owed.amount, share.amount - fee);
    share.amount -= fee + amount;
    owed.fee -= fee;
    owed.amount -= amount;
    return { ticketId: owed.ticketId, paymentId: share.paymentId, amount, fee };
  });
  if (owed.fee + owed.amount > 0)
    throw new Error(`Too little was paid for ticket ${owed.ticketId}`);
  return parts.filter(({ amount, fee }) => amount + fee > 0);
}
