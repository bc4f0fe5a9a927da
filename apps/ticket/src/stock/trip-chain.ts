import { isoInZone, Problem, type SalesChannel, type TripRequest } from '#contracts';
import { Chain } from '#platform';
import { findLegs, itemAt, type Run, type Trip } from '#timetable';
import { Offer, type RunOnSale, type SearchShelf, type Shelf } from './offer.js';

interface TripQuery {
  readonly shelf: Shelf;
  readonly trip: TripRequest;
  readonly channel: SalesChannel;
}

interface FoundRun extends RunOnSale, TripQuery {
  /** As today's timetable has it, whose route a sold run may not have. */
  readonly planned: Run | undefined;
}

/** Finds a trip that the train makes, whether or not it is on sale. */
const tripChain = Chain.of<TripQuery>().resolve(runExists).resolve(stopsInOrder);

/** Finds a trip on a run whose seats may be given out. */
export const openTripChain = tripChain.require(runIsOpen).require(hasNoSoldTwin);

/** Finds a trip that can be bought now. */
export const tripOnSaleChain = openTripChain.require(withinSaleWindow);

/** The rest of `tripOnSaleChain`, for a trip that a search has found. */
export const offerOnSaleChain = Chain.of<Offer>()
  .require(runIsOpen)
  .require(hasNoSoldTwin)
  .require(withinSaleWindow);

/** What `tripChain` gives for a trip that the timetable found, without looking it up again. */
export function offerOf(shelf: SearchShelf, trip: Trip, channel: SalesChannel): Offer | undefined {
  const { run, from, to } = trip;
  const stock = shelf.stockFor(run);
  const product = shelf.catalog.products.forTrain(run);
  if (!stock || 'refusal' in product) return undefined;
  const legs =
    stock.run === run
      ? { from, to }
      : findLegs(stock.run, itemAt(run.stops, from).code, itemAt(run.stops, to).code);
  return legs && new Offer({ shelf, stock, product, channel }, legs, trip);
}

function runExists({ shelf, trip, channel }: TripQuery): FoundRun | Problem {
  const stock = shelf.stockOf(trip.runId);
  const planned = shelf.catalog.timetable.run(trip.runId);
  const product = stock && shelf.catalog.products.forTrain(planned ?? stock.run);
  if (stock && product && !('refusal' in product))
    return { shelf, trip, channel, stock, product, planned };
  return new Problem('unknown_run', `No run ${trip.runId} is sold; search for the train again`);
}

function stopsInOrder(subject: FoundRun): Offer | Problem {
  const { shelf, stock, trip, planned } = subject;
  const { timetable } = shelf.catalog;
  const from = timetable.station(trip.from) ? trip.from : trip.from.toUpperCase();
  const to = timetable.station(trip.to) ? trip.to : trip.to.toUpperCase();
  const legs = findLegs(stock.run, from, to);
  // A sold run keeps its stops for its ticket holders, but sells only what it is still to run.
  const plannedLegs = planned === stock.run ? legs : planned && findLegs(planned, from, to);
  if (legs && planned && plannedLegs) {
    return new Offer(subject, legs, { run: planned, from: plannedLegs.from, to: plannedLegs.to });
  }
  return new Problem(
    'invalid_trip',
    `${stock.run.trainNumber} takes no passengers from ${from} to ${to}`,
  );
}

function runIsOpen({ stock }: Offer): Problem | undefined {
  if (stock.state.status === 'open') return undefined;
  return new Problem(stock.state.status === 'cancelled' ? 'run_cancelled' : 'sales_suspended');
}

/** Under a new id, a train would start with every seat free, and sell them a second time. */
export function hasNoSoldTwin({ shelf, stock }: Offer): Problem | undefined {
  if (!shelf.soldTwinOf(stock.run)) return undefined;
  return new Problem('sales_suspended', 'Sales are suspended while this train is being changed');
}

function withinSaleWindow({ shelf, window, from }: Offer): Problem | undefined {
  if (shelf.now < window.opensAt) {
    return new Problem('not_on_sale', `Sales open at ${isoInZone(window.opensAt, from.timeZone)}`);
  }
  if (shelf.now >= window.closesAt) {
    return new Problem(
      'sales_closed',
      `Sales closed at ${isoInZone(window.closesAt, from.timeZone)}`,
    );
  }
  return undefined;
}
