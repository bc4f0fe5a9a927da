import { Problem, sumOf, type OperatorSettings, type Ticket, type TicketRefund } from '#contracts';
import { refundFee } from '#fares';
import { orRefuse } from '#platform';
import { abandonChangeOf } from '../changes/change-steps.js';
import type { Draft } from '../state/draft.js';
import { isPaidFor, ticketOf, type Keyed, type OrderState } from '../state/order-state.js';
import { findReplay } from '../state/replay.js';
import { checkChildrenLeft } from './children-left.js';
import { checkFee, type FeeLimit } from './fee-limit.js';
import { payOut, termsFor, type PayoutTerms, type Withdrawal } from './payout.js';
import { asSold, refusalFor, surrenderChain, type Surrender } from './surrender-chain.js';

const refundChain = surrenderChain.resolve(({ state, ticket, settings, now }) => {
  const quote = refundFee(settings, asSold(state, ticket), now);
  return 'refusal' in quote ? refusalFor(ticket, quote.refusal) : { ticketId: ticket.id, ...quote };
});

function totalOf({ order }: OrderState, tickets: Withdrawal[]): TicketRefund {
  return {
    amount: sumOf(tickets, ({ amount }) => amount),
    fee: sumOf(tickets, ({ fee }) => fee),
    currency: order.currency,
    tickets,
  };
}

export function quoteRefund(
  context: Omit<Surrender, 'ticketId'>,
  ticketIds: readonly string[],
): TicketRefund {
  const tickets = ticketIds.map((ticketId) => orRefuse(refundChain.run({ ...context, ticketId })));
  const { state, settings } = context;
  const leaving = ticketIds.map((ticketId) => ticketOf(state, ticketId));
  checkChildrenLeft(state, settings.rules, leaving);
  return totalOf(state, tickets);
}

export function refund(
  draft: Draft,
  call: Keyed<string[]> & FeeLimit,
  settings: OperatorSettings,
): TicketRefund {
  const { state, now } = draft;
  const earlier = findReplay(state.refunds, call);
  if (earlier) return earlier.answer;
  const answer = quoteRefund({ state, settings, now }, call.request);
  checkFee(answer, call);
  takeBack(draft, answer.tickets, termsFor(call.caller, 'ticket-refunded'));
  state.refunds.push({ ...call, answer });
  return answer;
}

/**
 * Frees a document from a ticket that its holder never wanted, whatever the buyer has done with it.
 * Where the rules allow no refund, the buyer gets nothing.
 */
export function revoke(draft: Draft, ticket: Ticket, settings: OperatorSettings): TicketRefund {
  if (!isPaidFor(ticket)) throw new Problem('ticket_not_valid', `The ticket is ${ticket.status}`);
  const quote = refundFee(settings, asSold(draft.state, ticket), draft.now);
  const money = 'refusal' in quote ? { amount: 0, fee: ticket.fare } : quote;
  const tickets = [{ ticketId: ticket.id, ...money }];
  takeBack(draft, tickets, { reason: 'ticket-refunded' });
  return totalOf(draft.state, tickets);
}

export function takeBack(
  draft: Draft,
  withdrawals: readonly Withdrawal[],
  terms: PayoutTerms,
): void {
  for (const { ticketId } of withdrawals) {
    const ticket = ticketOf(draft.state, ticketId);
    abandonChangeOf(draft, ticket);
    draft.moveTicket(ticket, 'refunded');
  }
  payOut(draft, withdrawals, terms);
  draft.followTickets();
}
