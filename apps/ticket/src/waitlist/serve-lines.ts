import { NIL } from 'uuid';
import { noticeRaised, Problem, type SalesChannel, type TripRequest } from '#contracts';
import { firstRefusal } from '#platform';
import { itemAt } from '#timetable';
import { askForClaims, clashOf } from '../booking/claims.js';
import { placeOrder } from '../booking/new-order.js';
import { allocate } from '../booking/seating.js';
import type { Offer } from '../stock/offer.js';
import { poolName } from '../stock/run-stock.js';
import { openTripChain } from '../stock/trip-chain.js';
import type { Draft } from '../writer/draft.js';
import { dropCancelledChoices } from './endings.js';
import {
  entryById,
  entryIn,
  placesOf,
  savedEntries,
  saveEntry,
  type Entry,
  type Place,
} from './entry.js';
import {
  inOrderOfPayment,
  readNextThatFit,
  readSomeInLine,
  readWantedTrips,
  type Opening,
  type Turn,
  type WantedTrip,
} from './stored-lines.js';

const BEFORE_EVERYONE: Turn = { paidAt: 0, requestId: NIL };

/**
 * Offers every freed pool to its line, in order of payment, within the write that freed it. A
 * request that doesn't fit is passed over unread, so a long line costs little more than a short one.
 */
export async function serveLines(draft: Draft): Promise<void> {
  const { facts, freedPools, now } = draft;
  if (freedPools.size === 0) return;
  // Those who joined in this batch are not stored yet.
  const joined = savedEntries(draft)
    .flatMap(placesOf)
    .filter((place) => freedPools.has(poolName(place)))
    .sort(inOrderOfPayment);
  await dropCancelledRuns(draft);
  let trips = await readWantedTrips(facts, [...freedPools.values()]);
  for (let after: Turn | undefined = BEFORE_EVERYONE; after;) {
    const openings = openingsAmong(draft, trips);
    const { places, last } = await readNextThatFit(facts, openings, after, now);
    const due = joined.filter((place) => !last || inOrderOfPayment(place, last) <= 0).length;
    await serveInTurn(draft, [...places, ...joined.splice(0, due)].sort(inOrderOfPayment));
    trips = openings;
    after = last;
  }
}

export function hasRoomFor(draft: Draft, place: Place): boolean {
  return draft.now < place.deadline && roomFor(draft, place) >= place.partySize;
}

function roomFor(draft: Draft, trip: WantedTrip): number {
  return offerTo(draft, trip, trip.channel)?.remaining(trip.seatClass) ?? 0;
}

function openingsAmong(draft: Draft, trips: WantedTrip[]): Opening[] {
  return trips.flatMap((trip) => {
    const room = roomFor(draft, trip);
    return room > 0 ? { ...trip, room } : [];
  });
}

/** The line may be served closer to departure than the public, so the sale window is left out. */
function offerTo(draft: Draft, trip: TripRequest, channel: SalesChannel): Offer | undefined {
  const offer = openTripChain.run({ shelf: draft, trip, channel });
  return offer instanceof Problem || offer.from.departsAt <= draft.now ? undefined : offer;
}

async function serveInTurn(draft: Draft, places: Place[]): Promise<void> {
  const hopeful = places.filter((place) => hasRoomFor(draft, place));
  for (const { travellers } of await readEntries(draft, hopeful))
    askForClaims(draft.facts, travellers, draft.now);
  await draft.facts.read();
  for (const place of hopeful) serve(draft, place);
}

async function readEntries(draft: Draft, places: { requestId: string }[]): Promise<Entry[]> {
  const ids = new Set(places.map(({ requestId }) => requestId));
  for (const id of ids) draft.facts.ask(entryById, { id });
  await draft.facts.read();
  return [...ids]
    .flatMap((id) => entryIn(draft, id) ?? [])
    .filter(({ status }) => status === 'waiting');
}

/** Of a long line only a part, so that sales don't wait for it. `WaitlistWatch` asks for the rest. */
async function dropCancelledRuns(draft: Draft): Promise<void> {
  const pools = [...draft.freedPools.values()].filter(
    ({ runId }) => draft.stock(runId).state.status === 'cancelled',
  );
  const stranded = await readSomeInLine(draft.facts, pools);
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
