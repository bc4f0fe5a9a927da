import {
  berthLevelSchema,
  MINUTE,
  Problem,
  sumOf,
  type Caller,
  type Traveller,
  type WaitlistApplication,
} from '#contracts';
import { categoryOn } from '#fares';
import { newId, sql } from '#platform';
import { askForClaims } from '../booking/claims.js';
import { answerLookup, digestOf, replay, type Attempt } from '../booking/idempotency.js';
import type { Facts, Lookup } from '../stock/facts.js';
import type { Shelf } from '../stock/offer.js';
import type { Command } from '../writer/command.js';
import type { Draft } from '../writer/draft.js';
import { applicationChain, type Wish } from './application-chain.js';
import { saveEntry, type Choice, type Entry } from './entry.js';

const earlierRequest = answerLookup<Entry>(
  sql`SELECT entry -> 'idempotency' ->> 'digest' AS digest, entry AS answer FROM ticket.waitlist_requests`,
);

const slotsInUse: Lookup<{ id: string }, { slot: number }> = {
  columns: 'id uuid',
  query: sql`SELECT slot FROM ticket.waitlist_requests WHERE account_id = key.id AND slot IS NOT NULL`,
};

/** `POST /waitlist`: stores a request, which has no place in line until it is paid for. */
export class OpenRequest implements Command<Entry> {
  readonly pools = [];
  readonly runIds: string[];

  constructor(
    private readonly caller: Caller,
    private readonly attempt: Attempt,
    private readonly application: WaitlistApplication,
    private readonly travellers: Traveller[] | Problem,
  ) {
    this.runIds = application.choices.map(({ runId }) => runId);
  }

  ask(facts: Facts, { now }: Shelf): void {
    facts.ask(earlierRequest, this.attempt);
    facts.ask(slotsInUse, { id: this.caller.accountId });
    if (Array.isArray(this.travellers)) askForClaims(facts, this.travellers, now);
  }

  decide(draft: Draft): Entry | Problem {
    const { caller, application, travellers } = this;
    const earlier = draft.facts.found(earlierRequest, this.attempt.id);
    if (earlier[0]) return replay(earlier[0], application);
    if (travellers instanceof Problem) return travellers;
    const checked = applicationChain.run({ draft, caller, application, travellers });
    if (checked instanceof Problem) return checked;
    const slot = this.takeSlot(draft);
    if (slot instanceof Problem) return slot;

    const entry = this.entryFor(draft, checked.wishes, travellers, slot);
    earlier.push({ digest: entry.idempotency.digest, answer: entry });
    saveEntry(draft, entry);
    return entry;
  }

  private takeSlot(draft: Draft): number | Problem {
    const used = draft.facts.found(slotsInUse, this.caller.accountId);
    const { maxRequests } = draft.catalog.rules.waitlist;
    if (used.length >= maxRequests) {
      return new Problem(
        'too_many_waitlist_requests',
        `An account has at most ${maxRequests} open requests`,
      );
    }
    const taken = new Set(used.map((each) => each.slot));
    let slot = 0;
    while (taken.has(slot)) slot += 1;
    used.push({ slot });
    return slot;
  }

  private entryFor(draft: Draft, wishes: Wish[], travellers: Traveller[], slot: number): Entry {
    const { rules, settings } = draft.catalog;
    const wanted = this.application.deadline ? Date.parse(this.application.deadline) : Infinity;
    const choices = wishes.map((wish) => choiceOf(wish, travellers, wanted));
    const deadline = Math.max(...choices.map((choice) => choice.deadline));
    return {
      id: newId(),
      accountId: this.caller.accountId,
      channel: this.caller.channel,
      idempotency: { key: this.attempt.key, digest: digestOf(this.application) },
      version: 0,
      status: 'unpaid',
      slot,
      createdAt: draft.now,
      payBy: Math.min(draft.now + rules.selling.paymentMinutes * MINUTE, deadline),
      deadline,
      prepayment: Math.max(...choices.map(({ fares }) => sumOf(fares, (fare) => fare))),
      currency: settings.currency,
      travellers,
      choices,
    };
  }
}

/** Priced at the dearest berth, since any may come free. */
function choiceOf(
  { offer, seatClass, lastChance }: Wish,
  travellers: Traveller[],
  deadline: number,
): Choice {
  const fares = travellers.map((traveller) => {
    const category = categoryOn(offer.shelf.catalog.rules, traveller, offer.travelDate);
    return Math.max(
      ...berthLevelSchema.options.map((berth) => offer.fare(seatClass, category, berth) ?? 0),
    );
  });
  return { ...offer.summary(), seatClass, deadline: Math.min(deadline, lastChance), fares };
}
