import { itemAt } from './item-at.js';
import { Connections } from './journeys/connections.js';
import type { ConnectionTimes } from './journeys/journey.js';
import type { Trip } from './run.js';
import type { Timetable } from './timetable.js';

/**
 * The least wait between two trips that a journey search allows, in milliseconds. It is infinite
 * where trains cannot be changed.
 */
export function timeToChange(
  { network }: Timetable,
  times: ConnectionTimes,
  arriving: Trip,
  leaving: Trip,
): number {
  const ends = [itemAt(arriving.run.stops, arriving.to)];
  const starts = network.positionsOf([itemAt(leaving.run.stops, leaving.from)]);
  const via = [...network.positionsOf(ends)]
    .flatMap((station) => network.interchanges.from(station))
    .find(({ to }) => starts.has(to));
  return via ? new Connections(times).timeNeeded(arriving.run, via, leaving.run) : Infinity;
}
