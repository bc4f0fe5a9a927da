import { Problem, type Traveller } from '#contracts';
import { rows, sql } from '#platform';
import type { Facts, Lookup } from '../stock/facts.js';
import type { Offer } from '../stock/offer.js';
import type { Draft, Write } from '../writer/draft.js';

/** A document's claim on a stretch of time. A ticket and its replacement share an original. */
interface Claim {
  start: number;
  end: number;
  originalTicketId: string;
}

interface NewClaim extends Claim {
  orderId: string;
  ticketId: string;
  fingerprint: string;
}

const claimsOfDocument: Lookup<{ id: string; since: number }, Claim> = {
  columns: 'id bigint, since bigint',
  query: sql`
    SELECT lower(travel) AS start, upper(travel) AS "end", original_ticket_id AS "originalTicketId"
    FROM ticket.claims WHERE fingerprint = key.id AND upper(travel) > key.since`,
};

const insertClaims: Write<NewClaim> = (claims) => [
  sql`
    INSERT INTO ticket.claims (order_id, ticket_id, original_ticket_id, fingerprint, travel)
    SELECT "orderId", "ticketId", "originalTicketId", fingerprint, int8range(start, "end")
    FROM ${rows(claims, 'claim ("orderId" uuid, "ticketId" uuid, "originalTicketId" uuid, fingerprint bigint, start bigint, "end" bigint)')}`,
];

export function askForClaims(facts: Facts, travellers: readonly Traveller[], now: number): void {
  for (const { fingerprint } of travellers)
    facts.ask(claimsOfDocument, { id: fingerprint, since: now });
}

export function clashOf(
  facts: Facts,
  offer: Offer,
  traveller: Traveller,
  replacedTicketId?: string,
): Problem | undefined {
  const { start, end } = offer.travel;
  const clashes = facts
    .found(claimsOfDocument, traveller.fingerprint)
    .some(
      (claim) =>
        claim.start < end && start < claim.end && claim.originalTicketId !== replacedTicketId,
    );
  if (!clashes) return undefined;
  return new Problem('trip_conflict', `${traveller.realName} already holds a ticket for that time`);
}

export function addClaim(draft: Draft, claim: NewClaim): void {
  draft.facts.found(claimsOfDocument, claim.fingerprint).push(claim);
  draft.write(insertClaims, claim);
}
