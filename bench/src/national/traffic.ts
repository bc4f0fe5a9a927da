import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import {
  addDays,
  bookingApi,
  dateInZone,
  DAY,
  DEFAULT_RULES,
  encodeCall,
  journeyApi,
  searchApi,
  userApi,
  type EncodedCall,
  type Search,
  type TrainOffer,
} from '#contracts';
import type { ServiceClient } from '#platform';
import { itemAt } from '#timetable';
import type { Installation } from '../load/installation.js';
import { nextAddress } from '../load/requests.js';
import { pick, seededRandom } from '../random.js';
import { percentilesOf, type Percentiles } from '../percentiles.js';

/** Until the JIT compilers have been over the client, the gateway and the ticket service. */
const WARM_UP = { direct: 5000, transfer: 300, bookings: 40 };
const SEARCHES_FOR_TRAINS = 100;
const BUYERS = 5000;
const BOOKING_PAUSE_MS = 50;
const BUSIEST_CITIES = 30;

/** In milliseconds, through the gateway. */
export interface TrafficReport {
  direct: Percentiles;
  transfer: Percentiles;
  booking: Percentiles;
}

/** Searches between random cities on every day on sale, one at a time, and books meanwhile. */
export async function measureTraffic(
  installation: Installation,
  searches: number,
): Promise<TrafficReport> {
  const { services } = installation;
  const { cities } = await services.call(searchApi.listCities, { query: {} });
  const names = cities.map(({ name }) => name);
  const timeSearches = async (
    endpoint: typeof searchApi.searchTrains | typeof journeyApi.searchJourneys,
    warmUp: number,
  ): Promise<Percentiles> => {
    const times: number[] = [];
    const nextSearch = randomSearches(names);
    while (times.length < warmUp + searches) {
      times.push(await timeCall(installation, encodeCall(endpoint, { query: nextSearch() })));
    }
    return percentilesOf(times.slice(warmUp));
  };

  const direct = await timeSearches(searchApi.searchTrains, WARM_UP.direct);
  const bookings = await prepareBookings(services, names);
  const searching = timeSearches(journeyApi.searchJourneys, WARM_UP.transfer);
  const times: number[] = [];
  for (const booking of bookings) {
    if (await Promise.race([searching, sleep(BOOKING_PAUSE_MS)])) break;
    times.push(await timeCall(installation, booking));
  }
  const booking = percentilesOf(times.slice(WARM_UP.bookings));
  return { direct, transfer: await searching, booking };
}

function randomSearches(cities: string[]): () => Search {
  const random = seededRandom(1);
  const today = dateInZone(Date.now(), 'Asia/Shanghai');
  return () => {
    const from = pick(cities, random);
    const to = pick(
      cities.filter((city) => city !== from),
      random,
    );
    return {
      from,
      to,
      date: addDays(today, Math.floor(random() * DEFAULT_RULES.selling.presaleDays)),
    };
  };
}

async function prepareBookings(services: ServiceClient, cities: string[]): Promise<EncodedCall[]> {
  const nextSearch = randomSearches(cities.slice(0, BUSIEST_CITIES));
  const offers: TrainOffer[] = [];
  for (let search = 0; search < SEARCHES_FOR_TRAINS; search++) {
    const { trains } = await services.call(searchApi.searchTrains, { query: nextSearch() });
    const tomorrowOrLater = trains.filter(
      ({ departsAt }) => Date.parse(departsAt) > Date.now() + DAY,
    );
    offers.push(...tomorrowOrLater.filter(({ sale }) => sale === 'open'));
  }
  const buyers = await services.call(userApi.seedBuyers, {
    body: { count: BUYERS, passengersEach: 1 },
  });
  return buyers.map(({ accessToken, passengerIds }, index) => {
    const { runId, from, to } = itemAt(offers, index % offers.length);
    const passengers = passengerIds.map((passengerId) => ({ passengerId, seatClass: 'second' }));
    const body = { runId, from: from.code, to: to.code, passengers };
    const call = encodeCall(bookingApi.book, { body, idempotencyKey: randomUUID() });
    return { ...call, headers: { ...call.headers, authorization: `Bearer ${accessToken}` } };
  });
}

async function timeCall({ url }: Installation, { path, ...options }: EncodedCall): Promise<number> {
  const start = performance.now();
  const headers = { ...options.headers, 'x-forwarded-for': nextAddress() };
  const { statusCode, body } = await request(url + path, { ...options, headers });
  const text = await body.text();
  if (statusCode >= 400) throw new Error(`${path}: ${text}`);
  return performance.now() - start;
}
