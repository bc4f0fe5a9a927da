import type { SalesChannel, Traveller, TripRequest, WaitlistStatus } from '#contracts';
import { rows, sql } from '#platform';
import type { Lookup } from '../stock/facts.js';
import type { TripSummary } from '../stock/offer.js';
import type { Draft, Write } from '../writer/draft.js';

export interface Choice extends TripSummary {
  seatClass: string;
  /** After this the choice is not served. */
  deadline: number;
  /** The most that each passenger can be charged, whatever happens to fares meanwhile. */
  fares: number[];
}

/** A waitlist request as it is stored. If it is served, its order has the same id. */
export interface Entry {
  id: string;
  accountId: string;
  channel: SalesChannel;
  idempotency: { key: string; digest: string };
  version: number;
  status: WaitlistStatus;
  /** Numbering an account's open requests lets a unique index enforce their limit. */
  slot: number;
  createdAt: number;
  payBy: number;
  deadline: number;
  prepayment: number;
  currency: string;
  travellers: Traveller[];
  choices: Choice[];
  payment?: { id: string; paidAt: number };
}

/** One choice of a waiting request, with just enough to tell whether it could fit. */
export interface Place extends TripRequest {
  seatClass: string;
  requestId: string;
  paidAt: number;
  deadline: number;
  partySize: number;
  channel: SalesChannel;
}

export const entryById: Lookup<{ id: string }, { entry: Entry }> = {
  columns: 'id uuid',
  query: sql`SELECT entry FROM ticket.waitlist_requests WHERE id = key.id`,
};

export function entryIn(draft: Draft, id: string): Entry | undefined {
  return draft.facts.found(entryById, id)[0]?.entry;
}

/** When an open request lapses. A closed one has no such time. */
export function dueAt({ status, payBy, choices }: Entry): number | undefined {
  if (status === 'unpaid') return payBy;
  return status === 'waiting' ? Math.max(...choices.map(({ deadline }) => deadline)) : undefined;
}

function tripOf({ runId, from, to }: Choice): TripRequest {
  return { runId, from: from.code, to: to.code };
}

export function placesOf({ id, status, payment, choices, travellers, channel }: Entry): Place[] {
  if (status !== 'waiting' || !payment) return [];
  return choices.map((choice) => ({
    ...tripOf(choice),
    requestId: id,
    seatClass: choice.seatClass,
    paidAt: payment.paidAt,
    deadline: choice.deadline,
    partySize: travellers.length,
    channel,
  }));
}

/** Each request is stored at its next version, and its places in line are rebuilt from it. */
const storeEntries: Write<Entry> = (changed) => {
  const entries = [...new Set(changed)];
  const requests = entries.map((entry) => {
    const { id, accountId, idempotency } = entry;
    const version = entry.version + 1;
    const due = dueAt(entry);
    const open = due === undefined ? {} : { due: new Date(due), slot: entry.slot };
    return { id, accountId, key: idempotency.key, version, ...open, entry: { ...entry, version } };
  });
  const requestColumns =
    'id uuid, "accountId" uuid, key text, version int, due timestamptz, slot int, entry json';
  const placeColumns = `"requestId" uuid, "runId" text, "seatClass" text, "paidAt" bigint,
    deadline bigint, "from" text, "to" text, "partySize" int, channel text`;
  return [
    sql`
      INSERT INTO ticket.waitlist_requests (id, account_id, idempotency_key, version, due_at, slot, entry)
      SELECT * FROM ${rows(requests, `request (${requestColumns})`)}
      ON CONFLICT (id) DO UPDATE SET
        version = excluded.version, due_at = excluded.due_at, slot = excluded.slot, entry = excluded.entry`,
    sql`DELETE FROM ticket.waitlist_places WHERE request_id = ANY (${entries.map(({ id }) => id)})`,
    sql`
      INSERT INTO ticket.waitlist_places
        (request_id, run_id, seat_class, paid_at, deadline, from_code, to_code, party_size, channel)
      SELECT * FROM ${rows(entries.flatMap(placesOf), `place (${placeColumns})`)}`,
  ];
};

export function saveEntry(draft: Draft, entry: Entry): void {
  draft.write(storeEntries, entry);
}

export function savedEntries(draft: Draft): Entry[] {
  return [...new Set(draft.written(storeEntries))];
}
