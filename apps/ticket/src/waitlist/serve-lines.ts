import { noticeRaised, Problem, type SalesChannel, type TripRequest } from '#contracts';
import { firstRefusal, sql } from '#platform';
import { itemAt } from '#timetable';
import { askForClaims, clashOf } from '../booking/claims.js';
import { placeOrder } from '../booking/new-order.js';
import { allocate } from '../booking/seating.js';
import type { Lookup } from '../stock/facts.js';
import type { Offer } from '../stock/offer.js';
import { poolName, type PoolKey } from '../stock/run-stock.js';
import { openTripChain } from '../stock/trip-chain.js';
import type { Draft } from '../writer/draft.js';
import {
  dropCancelledChoices,
  entryById,
  entryIn,
  placesOf,
  savedEntries,
  saveEntry,
  type Entry,
  type Place,
} from './entry.js';

const REQUESTS_PER_READ = 100;

const lineOfPool: Lookup<PoolKey & { id: string }, Place> = {
  columns: 'id text, "runId" text, "seatClass" text',
  query: sql`
    SELECT request_id AS "requestId", run_id AS "runId", seat_class AS "seatClass", paid_at AS "paidAt",
      deadline, from_code AS "from", to_code AS "to", party_size AS "partySize", channel
    FROM ticket.waitlist_places WHERE run_id = key."runId" AND seat_class = key."seatClass"`,
};

/**
 * Offers every freed pool to its line, in order of payment, within the write that freed it. A
 * request that doesn't fit is passed over.
 */
export async function serveLines(draft: Draft): Promise<void> {
  if (draft.freedPools.size === 0) return;
  const line = await readLines(draft);
  await dropCancelledRuns(draft, line);
  for (let next = 0; next < line.length;) {
    const hopeful: Place[] = [];
    for (; next < line.length && hopeful.length < REQUESTS_PER_READ; next++) {
      if (hasRoomFor(draft, itemAt(line, next))) hopeful.push(itemAt(line, next));
    }
    for (const { travellers } of await readEntries(draft, hopeful))
      askForClaims(draft.facts, travellers, draft.now);
    await draft.facts.read();
    for (const place of hopeful) serve(draft, place);
  }
}

export function hasRoomFor(draft: Draft, place: Place): boolean {
  const remaining = offerTo(draft, place, place.channel)?.remaining(place.seatClass) ?? 0;
  return draft.now < place.deadline && remaining >= place.partySize;
}

/** The line may be served closer to departure than the public, so the sale window is left out. */
function offerTo(draft: Draft, trip: TripRequest, channel: SalesChannel): Offer | undefined {
  const offer = openTripChain.run({ shelf: draft, trip, channel });
  return offer instanceof Problem || offer.from.departsAt <= draft.now ? undefined : offer;
}

/** The stored lines, and those who joined them in this batch. */
async function readLines(draft: Draft): Promise<Place[]> {
  const { facts, freedPools } = draft;
  for (const [id, { runId, seatClass }] of freedPools)
    facts.ask(lineOfPool, { id, runId, seatClass });
  await facts.read();
  const joined = savedEntries(draft)
    .flatMap(placesOf)
    .filter((place) => freedPools.has(poolName(place)));
  return [...[...freedPools.keys()].flatMap((id) => facts.found(lineOfPool, id)), ...joined].sort(
    (one, other) => one.paidAt - other.paidAt || one.requestId.localeCompare(other.requestId),
  );
}

async function readEntries(draft: Draft, places: Place[]): Promise<Entry[]> {
  const ids = new Set(places.map(({ requestId }) => requestId));
  for (const id of ids) draft.facts.ask(entryById, { id });
  await draft.facts.read();
  return [...ids]
    .flatMap((id) => entryIn(draft, id) ?? [])
    .filter(({ status }) => status === 'waiting');
}

async function dropCancelledRuns(draft: Draft, line: Place[]): Promise<void> {
  const stranded = line.filter(({ runId }) => draft.stock(runId).state.status === 'cancelled');
  for (const entry of await readEntries(draft, stranded)) dropCancelledChoices(draft, entry);
}

function serve(draft: Draft, place: Place): void {
  const entry = entryIn(draft, place.requestId);
  const offer = offerTo(draft, place, place.channel);
  const choice = entry?.choices.find((each) => poolName(each) === poolName(place));
  if (entry?.status !== 'waiting' || !entry.payment || !offer || !choice) return;
  const { id, accountId, channel, travellers } = entry;
  const allocations =
    firstRefusal(travellers, (traveller) => clashOf(draft.facts, offer, traveller)) ??
    allocate({
      offer,
      riders: travellers.map((traveller) => ({ traveller, seatClass: choice.seatClass })),
    });
  if (allocations instanceof Problem) return;

  allocations.forEach(
    ({ ticket }, index) => (ticket.fare = Math.min(ticket.fare, itemAt(choice.fares, index))),
  );
  const prepayment = { paymentId: entry.payment.id, amount: entry.prepayment };
  placeOrder(draft, { id, accountId, channel, allocations, prepayment, sole: false });
  entry.status = 'served';
  saveEntry(draft, entry);
  const { trainNumber, from, to, departsAt } = offer.summary();
  const facts = { kind: 'waitlist-served' as const, orderId: id, trainNumber, from, to, departsAt };
  draft.emit(noticeRaised, { id, accountId, facts });
}
