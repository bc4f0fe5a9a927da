import { dateInZone, instantAt, Problem, type Caller, type Traveller } from '#contracts';
import { Chain, firstRefusal, sql } from '#platform';
import type { Facts, Lookup } from '../stock/facts.js';
import type { Shelf } from '../stock/offer.js';
import type { Draft } from '../writer/draft.js';
import { askForClaims, clashOf } from './claims.js';
import type { Want } from './demands.js';
import { childrenHaveAnAdult, nobodyIsListedTwice } from './party-rules.js';

interface Subject {
  readonly draft: Draft;
  readonly caller: Caller;
  readonly wants: readonly Want[];
  readonly travellers: readonly Traveller[];
}

/** The checks of a booking that need stored facts, which `askAboutBuyer` has read for the batch. */
export const buyerChain = Chain.of<Subject>()
  .require(({ travellers }) =>
    nobodyIsListedTwice(travellers.map(({ fingerprint }) => fingerprint)),
  )
  .require(({ wants, travellers }) =>
    firstRefusal(wants, ({ offer }) => childrenHaveAnAdult(offer, travellers)),
  )
  .require(noUnpaidOrder)
  .require(fewCancellationsToday)
  .require(noClashingTrip);

export const unpaidOrders: Lookup<{ id: string }, { id: string }> = {
  columns: 'id uuid',
  query: sql`SELECT id FROM ticket.bookings WHERE account_id = key.id AND unpaid AND sole`,
};

const abandonedOrders: Lookup<{ id: string; since: number }, { id: string }> = {
  columns: 'id uuid, since bigint',
  query: sql`
    SELECT id FROM ticket.bookings
    WHERE account_id = key.id AND abandoned_at >= to_timestamp(key.since / 1000)`,
};

export function askAboutBuyer(
  facts: Facts,
  shelf: Shelf,
  caller: Caller,
  travellers: readonly Traveller[],
): void {
  askForClaims(facts, travellers, shelf.now);
  if (caller.role !== 'passenger') return;
  const { timeZone } = shelf.catalog.settings;
  const midnight = instantAt(dateInZone(shelf.now, timeZone), '00:00', timeZone);
  facts.ask(unpaidOrders, { id: caller.accountId });
  facts.ask(abandonedOrders, { id: caller.accountId, since: midnight });
}

export function isLimitedToOneUnpaid({ catalog }: Shelf, caller: Caller): boolean {
  return caller.role === 'passenger' && catalog.rules.selling.oneUnpaidOrder;
}

function noUnpaidOrder({ draft, caller }: Subject): Problem | undefined {
  if (!isLimitedToOneUnpaid(draft, caller)) return undefined;
  const [unpaid] = draft.facts.found(unpaidOrders, caller.accountId);
  return unpaid && new Problem('unpaid_order_exists', `Pay or cancel order ${unpaid.id} first`);
}

function fewCancellationsToday({ draft, caller }: Subject): Problem | undefined {
  if (caller.role !== 'passenger') return undefined;
  const { length } = draft.facts.found(abandonedOrders, caller.accountId);
  if (length < draft.catalog.rules.selling.maxCancellationsPerDay) return undefined;
  return new Problem(
    'too_many_cancellations',
    `${length} orders were cancelled or expired today; you can buy again after midnight`,
  );
}

function noClashingTrip({ draft, wants, travellers }: Subject): Problem | undefined {
  return firstRefusal(wants, ({ offer }) =>
    firstRefusal(travellers, (each) => clashOf(draft.facts, offer, each)),
  );
}
