import { join } from 'node:path';
import { readFeed } from '#feed';
import { itemAt, type TimetableData } from '#timetable';
import type { Installation } from '../load/installation.js';
import { measure, type Runs } from '../load/measure.js';
import { searchRequest } from '../load/requests.js';
import { writeNationalNetwork } from '../national/index.js';
import { CONNECTIONS } from './booking.js';
import { daysAhead, demoTimetable, oneOf, randomBelow, requestsOf, rush } from './demand.js';

const SEARCHES_PER_ORDER = 100;
/** About as many as G71 has room for. */
const BUYERS_PER_RUN = 900;
const WIDE_SEARCHES = 30_000;

/** Counts the searches answered in each load but the first, which is the warm-up. */
async function* measureSearches(
  installation: Installation,
  loadOf: (round: number) => Promise<{ requests: string[]; bookings: number }>,
): Runs {
  for (let round = 0; ; round++) {
    const { requests, bookings } = await loadOf(round);
    const measured = await measure(
      installation,
      { requests, connections: CONNECTIONS },
      ({ answers, refusals }) => answers - bookings - refusals,
    );
    if (round > 0) yield measured;
  }
}

/** 北京 to 深圳, on the day of the G71 that one request in a hundred is buying. */
export async function* measureSearch(installation: Installation): Runs {
  const timetable = await demoTimetable();
  yield* measureSearches(installation, async (round) => {
    const day = 2 + 2 * round;
    const orders = requestsOf(await installation.newBuyers(BUYERS_PER_RUN), rush(timetable, day));
    const query = { from: '北京', to: '深圳', date: daysAhead(day) };
    const requests = orders.flatMap((order) => [
      order,
      ...Array.from({ length: SEARCHES_PER_ORDER }, () => searchRequest(query)),
    ]);
    return { requests, bookings: orders.length };
  });
}

/** Random dates, and random pairs among the cities that have a train between them. */
export async function* measureWideSearch(
  installation: Installation,
  options: { feed?: string },
): Runs {
  const national = await writeNationalNetwork(join(installation.scratch, 'national'));
  const feed = options.feed ?? national.feed;
  await installation.command('import', feed, '--config', national.operatorFile);
  const pairs = linkedCities((await readFeed(feed)).data);
  yield* measureSearches(installation, () => {
    const requests = Array.from({ length: WIDE_SEARCHES }, () =>
      searchRequest({ ...oneOf(pairs), date: daysAhead(1 + randomBelow(13)) }),
    );
    return Promise.resolve({ requests, bookings: 0 });
  });
}

function linkedCities({ stations, trains }: TimetableData): { from: string; to: string }[] {
  const pairs = new Map<string, { from: string; to: string }>();
  for (const train of trains) {
    const cities = train.stations.map((position) => {
      const { city, name } = itemAt(stations, position);
      return city ?? name;
    });
    for (const [stop, from] of cities.entries()) {
      for (const to of cities.slice(stop + 1))
        if (from !== to) pairs.set(`${from}\n${to}`, { from, to });
    }
  }
  return [...pairs.values()];
}
