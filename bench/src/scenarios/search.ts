import { join } from 'node:path';
import { readFeed } from '#feed';
import { itemAt, type TimetableData } from '#timetable';
import type { Installation } from '../load/installation.js';
import { measure, type Runs } from '../load/measure.js';
import { searchRequest } from '../load/requests.js';
import { sendLoad } from '../load/wrk.js';
import { writeNationalNetwork } from '../national/index.js';
import { CONNECTIONS } from './booking.js';
import { daysAhead, demoTimetable, oneOf, randomBelow, requestsOf, rush } from './demand.js';

const SECONDS = 6;
const SEARCHES_PER_ORDER = 100;
const WIDE_SEARCHES = 100_000;

/** Warms up, then counts the answers that are to searches. */
async function* measureSearches(
  installation: Installation,
  requests: string[],
  searchShare = 1,
): Runs {
  const load = { connections: CONNECTIONS, loopSeconds: SECONDS };
  await sendLoad(installation.url, installation.scratch, {
    ...load,
    requests: requests.splice(0, requests.length >> 2),
    loopSeconds: 4,
  });
  for (;;)
    yield measure(
      installation,
      { ...load, requests },
      ({ answers, refusals }) => Math.floor(answers * searchShare) - refusals,
    );
}

/** 北京 to 深圳, on the day of the G71 that one request in a hundred is buying. */
export async function* measureSearch(installation: Installation): Runs {
  const orders = requestsOf(await installation.newBuyers(1000), rush(await demoTimetable()));
  const search = (): string => searchRequest({ from: '北京', to: '深圳', date: daysAhead(2) });
  const requests = orders.flatMap((order) => [
    order,
    ...Array.from({ length: SEARCHES_PER_ORDER }, search),
  ]);
  yield* measureSearches(installation, requests, SEARCHES_PER_ORDER / (SEARCHES_PER_ORDER + 1));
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
  const requests = Array.from({ length: WIDE_SEARCHES }, () =>
    searchRequest({ ...oneOf(pairs), date: daysAhead(1 + randomBelow(13)) }),
  );
  yield* measureSearches(installation, requests);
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
