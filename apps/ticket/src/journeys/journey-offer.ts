import { MINUTE, type JourneyOffer, type SalesChannel } from '#contracts';
import { itemAt, type Journey } from '#timetable';
import { offerFor, presentOffer } from '../search/train-offer.js';
import type { Offer, SearchShelf } from '../stock/offer.js';

/** Nothing if a part has been withdrawn since the search priced it. */
export function presentJourney(
  shelf: SearchShelf,
  { trips, fare }: Journey,
  channel: SalesChannel,
): JourneyOffer | undefined {
  const offers = trips.flatMap((trip) => offerFor(shelf, trip, channel) ?? []);
  if (offers.length < trips.length) return undefined;
  const parts = offers.map((offer) => presentOffer(offer));
  const last = offers.length - 1;
  return {
    departsAt: itemAt(parts, 0).departsAt,
    arrivesAt: itemAt(parts, last).arrivesAt,
    durationMinutes: minutes(itemAt(offers, last).to.arrivesAt - itemAt(offers, 0).from.departsAt),
    fare,
    parts,
    transfers: offers.slice(1).map((next, index) => transfer(itemAt(offers, index), next)),
  };
}

function transfer({ to }: Offer, { from }: Offer): JourneyOffer['transfers'][number] {
  return { minutes: minutes(from.departsAt - to.arrivesAt), sameStation: from.code === to.code };
}

function minutes(duration: number): number {
  return Math.round(duration / MINUTE);
}
