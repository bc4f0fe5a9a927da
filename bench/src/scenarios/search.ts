import { join } from 'node:path';
import { writeFile } from 'node:fs/promises';
import { draftOperatorFile, readFeed } from '#feed';
import { itemAt, Timetable } from '#timetable';
import type { Installation } from '../load/installation.js';
import { measure, type Measurement } from '../load/measure.js';
import { searchRequest } from '../load/requests.js';
import { sendLoad } from '../load/wrk.js';
import { writeNationalNetwork } from '../national/index.js';
import { CONNECTIONS } from './booking.js';
import {
  daysAhead,
  demoTimetable,
  oneOf,
  randomBelow,
  randomTrip,
  requestsOf,
  rush,
} from './demand.js';

const SECONDS = 10;
const SEARCHES_PER_ORDER = 100;

/** Warms up, then counts the answers that are to searches. */
async function measureSearches(
  installation: Installation,
  requests: string[],
  searchShare = 1,
): Promise<Measurement> {
  const load = { connections: CONNECTIONS, loopSeconds: SECONDS };
  await sendLoad(installation.url, installation.scratch, {
    ...load,
    requests: requests.splice(0, requests.length >> 2),
    loopSeconds: 4,
  });
  return measure(
    installation,
    { ...load, requests },
    ({ answers, refusals }) => Math.floor(answers * searchShare) - refusals,
  );
}

/** 北京 to 深圳, on the day of the G71 that one request in a hundred is buying. */
export async function measureSearch(installation: Installation): Promise<Measurement> {
  const orders = requestsOf(await installation.newBuyers(1000), rush(await demoTimetable()));
  const search = (): string => searchRequest({ from: '北京', to: '深圳', date: daysAhead(2) });
  const requests = orders.flatMap((order) => [
    order,
    ...Array.from({ length: SEARCHES_PER_ORDER }, search),
  ]);
  return measureSearches(installation, requests, SEARCHES_PER_ORDER / (SEARCHES_PER_ORDER + 1));
}

/** Random dates, and random pairs of cities that have a train between them. */
export async function measureWideSearch(
  installation: Installation,
  { feed }: { feed?: string },
): Promise<Measurement> {
  const source = feed ?? (await writeNationalNetwork(join(installation.scratch, 'national'))).feed;
  const { data } = await readFeed(source);
  const operatorFile = join(installation.scratch, 'drafted.yaml');
  await writeFile(operatorFile, draftOperatorFile(data));
  await installation.command('import', source, '--config', operatorFile);

  const timetable = new Timetable(data);
  const runs = timetable.runsOn(daysAhead(2));
  const requests: string[] = [];
  while (requests.length < 100_000) {
    const { run, ...legs } = randomTrip(oneOf(runs), '');
    const [from, to] = [legs.from, legs.to].map(
      (stop) => timetable.station(itemAt(run.stops, stop).code)?.city,
    );
    if (from && to && from !== to)
      requests.push(searchRequest({ from, to, date: daysAhead(1 + randomBelow(13)) }));
  }
  return measureSearches(installation, requests);
}
