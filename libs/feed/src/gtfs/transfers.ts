import type { TransferData } from '#timetable';
import type { StopPlace } from './stops.js';
import type { Tables } from './tables.js';
import type { FeedTrip } from './trips.js';

const RECOMMENDED = 0;
const TIMED = 1;
const FORBIDDEN = 3;
const LAST_TYPE = 5;

export async function readTransfers(
  tables: Tables,
  places: Map<string, StopPlace>,
  trips: Map<string, FeedTrip>,
): Promise<TransferData[]> {
  const transfers: TransferData[] = [];
  await tables.read('transfers', ['transfer_type'], (row) => {
    const type = row.integer('transfer_type', RECOMMENDED, LAST_TYPE) ?? RECOMMENDED;
    // The later types are about staying aboard, which one ticket for each run doesn't allow.
    if (type > FORBIDDEN) return;
    const trainOf = (column: string): string | undefined =>
      row.id(column) && row.reference(column, trips, 'trips.txt').number;
    transfers.push({
      from: row.reference('from_stop_id', places, 'stops.txt').code,
      to: row.reference('to_stop_id', places, 'stops.txt').code,
      seconds: row.integer('min_transfer_time', 0) ?? (type === TIMED ? 0 : undefined),
      forbidden: type === FORBIDDEN || undefined,
      fromRoute: row.id('from_route_id'),
      toRoute: row.id('to_route_id'),
      fromTrain: trainOf('from_trip_id'),
      toTrain: trainOf('to_trip_id'),
    });
  });
  return transfers;
}
