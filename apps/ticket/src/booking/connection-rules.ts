import { HOUR, MINUTE, Problem } from '#contracts';
import { firstRefusal } from '#platform';
import { itemAt, timeToChange } from '#timetable';
import type { Offer } from '../stock/offer.js';
import type { Want } from './demands.js';

/** Holds a journey to the connection times that a journey search keeps. */
export function partsConnect(wants: readonly Want[]): Problem | undefined {
  if (wants.length === 1) return undefined;
  if (new Set(wants.map(({ offer }) => offer.stock.run.id)).size < wants.length)
    return new Problem('invalid_trip', 'Each part of a journey is on another run');
  return firstRefusal(wants.slice(1), ({ offer }, index) =>
    changeIsPossible(itemAt(wants, index).offer, offer),
  );
}

function changeIsPossible(arriving: Offer, leaving: Offer): Problem | undefined {
  const { timetable, rules } = arriving.shelf.catalog;
  // After a longer stay it is no change of trains but another trip, such as the way back.
  if (leaving.travel.start > arriving.to.arrivesAt + rules.transfers.maxWaitHours * HOUR)
    return undefined;
  const refuse = (reason: string): Problem =>
    new Problem(
      'invalid_trip',
      `The change from ${arriving.stock.run.trainNumber} at ${arriving.to.name} ` +
        `to ${leaving.stock.run.trainNumber} at ${leaving.from.name} ${reason}`,
    );

  const needed = timeToChange(timetable, rules.transfers, arriving.planned, leaving.planned);
  if (needed === Infinity) return refuse('is not offered; book the trips separately');
  if (leaving.travel.start < Math.max(arriving.to.arrivesAt + needed, arriving.travel.end))
    return refuse(`needs at least ${Math.ceil(needed / MINUTE)} minutes`);
  return undefined;
}
