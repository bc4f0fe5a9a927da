import { Problem, type Cause, type PaymentReceived } from '#contracts';
import type { Facts } from '../stock/facts.js';
import type { PoolKey } from '../stock/run-stock.js';
import type { Command } from '../writer/command.js';
import type { Draft } from '../writer/draft.js';
import { dropCancelledChoices, endEntry, refund } from './endings.js';
import { dueAt, entryById, entryIn, placesOf, type Entry } from './entry.js';
import { hasRoomFor } from './serve-lines.js';

/** A change to one stored request. Its version keeps two replicas from both deciding its fate. */
abstract class RequestCommand<Result> implements Command<Result> {
  constructor(
    protected readonly requestId: string,
    readonly pools: readonly PoolKey[] = [],
    readonly cause?: Cause,
  ) {}

  ask(facts: Facts): void {
    facts.ask(entryById, { id: this.requestId });
  }

  abstract decide(draft: Draft): Result | Problem;
}

/** A prepayment puts its request in line. A late, second or wrong one is returned. */
export class JoinLine extends RequestCommand<undefined> {
  constructor(
    private readonly payment: PaymentReceived,
    choices: readonly PoolKey[],
  ) {
    super(payment.subjectId, choices, payment.cause);
  }

  decide(draft: Draft): undefined {
    const { paymentId, amount, currency, paidAt } = this.payment;
    const entry = entryIn(draft, this.requestId);
    if (entry?.payment?.id === paymentId) return;
    if (entry?.status !== 'unpaid' || entry.prepayment !== amount || entry.currency !== currency) {
      refund(draft, paymentId, amount, 'unwanted-payment');
      return;
    }
    entry.status = 'waiting';
    entry.payment = { id: paymentId, paidAt: Date.parse(paidAt) };
    dropCancelledChoices(draft, entry);
    for (const place of placesOf(entry)) {
      if (!draft.stockOf(place.runId)?.layouts.has(place.seatClass)) continue;
      // Writing the pool makes a release that has not seen this request read the line again.
      if (hasRoomFor(draft, place)) draft.free(place);
      else draft.touch(place);
    }
  }
}

export class Withdraw extends RequestCommand<Entry> {
  constructor(
    requestId: string,
    private readonly accountId: string,
    cause?: Cause,
  ) {
    super(requestId, [], cause);
  }

  decide(draft: Draft): Entry | Problem {
    const entry = entryIn(draft, this.requestId);
    if (entry?.accountId !== this.accountId) return noSuchRequest();
    if (dueAt(entry) !== undefined) endEntry(draft, entry, 'withdrawn');
    return entry.status === 'withdrawn' ? entry : requestClosed(entry);
  }
}

export class Lapse extends RequestCommand<undefined> {
  decide(draft: Draft): undefined {
    const entry = entryIn(draft, this.requestId);
    if (entry && (dueAt(entry) ?? Infinity) <= draft.now) endEntry(draft, entry, 'lapsed');
  }
}

export function noSuchRequest(): Problem {
  return new Problem('not_found', 'There is no such waitlist request');
}

export function requestClosed({ status }: Entry): Problem {
  return new Problem('waitlist_request_closed', `The waitlist request is already ${status}`);
}
