import { closeDue, isoInZone, MINUTE, Problem } from '#contracts';
import type { Change, ChangeRequest, OperatorSettings, Replacement, Ticket } from '#contracts';
import { lacksAdult } from '#fares';
import { orRefuse } from '#platform';
import { checkChildrenLeft } from '../refunds/children-left.js';
import { feeRefusal, type FeeLimit } from '../refunds/fee-limit.js';
import { payOut, termsFor, type PayoutTerms } from '../refunds/payout.js';
import { surrenderChain } from '../refunds/surrender-chain.js';
import { catchUpWithRetiming } from '../runs/retiming.js';
import type { Draft } from '../state/draft.js';
import { isPaidFor, pendingChangeOf, ticketOf } from '../state/order-state.js';
import type { ChangeState, Keyed, OrderState, Swap } from '../state/order-state.js';
import { findReplay } from '../state/replay.js';
import { CHANGE_TRANSITIONS, move } from '../state/transitions.js';
import { priceSwaps, totalsOf, type Pricing } from './change-price.js';

/** Each keeps seats from other buyers for a while, and stays in the order for good. */
const MAX_ABANDONED_CHANGES = 10;

export function findChange({ changes }: OrderState, changeId: string): ChangeState | undefined {
  return changes.find(({ id }) => id === changeId);
}

/** Only a success uses up an Idempotency-Key. */
export function findEarlierChange(
  { changes }: OrderState,
  call: Keyed<ChangeRequest>,
): ChangeState | undefined {
  return findReplay(
    changes.filter(({ refusal }) => !refusal),
    call,
  );
}

export function noSuchChange(): Problem {
  return new Problem('not_found', 'There is no such change');
}

export function viewOf(state: OrderState, change: ChangeState): Change {
  return {
    id: change.id,
    orderId: state.order.id,
    status: change.status,
    expiresAt: change.expiresAt,
    replacedTicketIds: change.request.tickets.map(({ ticketId }) => ticketId),
    ...totalsOf(change.swaps),
    currency: state.order.currency,
    tickets: change.swaps.map(({ newTicketId }) => ticketOf(state, newTicketId)),
  };
}

export function checkChangeable(pricing: Pricing, { runId, tickets }: ChangeRequest): void {
  const moving = tickets.map(
    ({ ticketId }) => orRefuse(surrenderChain.run({ ...pricing, ticketId })).ticket,
  );
  const aboard = pricing.state.order.tickets.filter(
    (each) => each.runId === runId && isPaidFor(each),
  );
  const categories = [...moving, ...aboard].map(({ passenger }) => passenger.category);
  if (lacksAdult(pricing.settings.rules, categories)) {
    throw new Problem('invalid_party', 'A child changes trains with an adult of the same order');
  }
  const leaving = moving.filter((each) => each.runId !== runId);
  checkChildrenLeft(pricing.state, pricing.settings.rules, leaving);
}

/** Comes before any seat is held, so that a close is already due for whatever a crash leaves. */
export function requestChange(
  draft: Draft,
  call: Keyed<ChangeRequest> & FeeLimit & { id: string },
  settings: OperatorSettings,
): ChangeState {
  const { state, now } = draft;
  const earlier = findEarlierChange(state, call);
  if (earlier) return earlier;
  checkChangeable({ state, settings, now }, call.request);
  const abandoned = state.changes.filter(
    ({ status }) => status === 'cancelled' || status === 'expired',
  );
  if (abandoned.length >= MAX_ABANDONED_CHANGES) throw new Problem('too_many_changes');
  const expiresAt = isoInZone(
    now + settings.rules.selling.paymentMinutes * MINUTE,
    settings.timeZone,
  );
  const change: ChangeState = {
    ...call,
    status: 'requested',
    requestedAt: now,
    expiresAt,
    attempted: false,
    swaps: [],
  };
  state.changes.push(change);
  scheduleClose(draft, change);
  return change;
}

/** A refusal is not kept, so that its Idempotency-Key can be tried again. */
export function forgetRefusedChange({ state }: Draft, changeId: string): void {
  state.changes = state.changes.filter(
    ({ id, status }) => id !== changeId || status !== 'requested',
  );
}

/** The seats join the order even if their change is dead: cancelling them is what frees them. */
export function takeReplacement(draft: Draft, held: Replacement, settings: OperatorSettings): void {
  const { state, order } = draft;
  if (order.tickets.some(({ id }) => id === held.tickets[0]?.id)) return;
  const tickets = held.tickets.map((ticket): Ticket => ({ ...ticket, status: 'unpaid' }));
  order.tickets.push(...tickets);
  draft.announced = true;

  const change = findChange(state, held.changeId);
  if (change?.status === 'requested') {
    const swaps = finalSwaps({ state, settings, now: change.requestedAt }, change, tickets);
    if (!(swaps instanceof Problem)) {
      change.swaps = swaps;
      catchUpWithRetiming(draft, change);
      awaitPayment(draft, change, held.expiresAt);
      return;
    }
    change.refusal = { code: swaps.code, detail: swaps.message };
    abandonChange(draft, change, 'cancelled');
  }
  for (const ticket of tickets) draft.moveTicket(ticket, 'cancelled');
}

function finalSwaps(pricing: Pricing, change: ChangeState, tickets: Ticket[]): Swap[] | Problem {
  const swaps = priceSwaps(pricing, change.request.tickets, tickets);
  return swaps instanceof Problem ? swaps : (feeRefusal(totalsOf(swaps), change) ?? swaps);
}

function awaitPayment(draft: Draft, change: ChangeState, expiresAt: string): void {
  move(CHANGE_TRANSITIONS, change, 'unpaid');
  if (totalsOf(change.swaps).toPay === 0) {
    completeChange(draft, change, termsFor(change.caller, 'ticket-changed'));
  } else if (Date.parse(expiresAt) < Date.parse(change.expiresAt)) {
    change.expiresAt = expiresAt;
    scheduleClose(draft, change);
  }
}

/** Any difference must already be among the old tickets' shares. What is left passes to the new. */
export function completeChange(draft: Draft, change: ChangeState, terms: PayoutTerms): void {
  const { state } = draft;
  move(CHANGE_TRANSITIONS, change, 'completed');
  payOut(
    draft,
    change.swaps.map((swap) => ({
      ticketId: swap.oldTicketId,
      amount: swap.toReturn,
      fee: swap.fee,
    })),
    terms,
  );
  for (const { oldTicketId, newTicketId } of change.swaps) {
    draft.moveTicket(ticketOf(state, oldTicketId), 'changed');
    draft.moveTicket(ticketOf(state, newTicketId), 'paid');
    state.shares[newTicketId] = state.shares[oldTicketId];
    state.shares[oldTicketId] = undefined;
  }
  draft.followTickets();
}

export function abandonChange(
  draft: Draft,
  change: ChangeState,
  outcome: 'cancelled' | 'expired',
): void {
  move(CHANGE_TRANSITIONS, change, outcome);
  for (const { newTicketId } of change.swaps) {
    draft.moveTicket(ticketOf(draft.state, newTicketId), outcome);
  }
}

/** For when a ticket is used up in some other way while its change is pending. */
export function abandonChangeOf(draft: Draft, ticket: Ticket): void {
  const change = pendingChangeOf(draft.state, ticket);
  if (change) abandonChange(draft, change, 'cancelled');
}

function scheduleClose(draft: Draft, { id, expiresAt }: ChangeState): void {
  draft.emit(closeDue, { orderId: draft.order.id, changeId: id }, Date.parse(expiresAt));
}
