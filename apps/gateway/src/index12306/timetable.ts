import { z } from 'zod';
import { dateInZone, dateSchema, Problem, searchApi, typedText, type TrainOffer } from '#contracts';
import type { Exchange } from './exchange.js';
import { oneForEachRun, presentTrains } from './trains.js';
import { codedSchema, ifGiven, translation } from './translation.js';
import { timeOf, twoDigits } from './values.js';

const MOST_SUGGESTIONS = 100;
/** In the order of `queryType`. */
const CITY_LISTS = [
  { limit: 20 },
  ...['ABCDE', 'FGHIJ', 'KLMNO', 'PQRST', 'UVWXYZ'].map((initial) => ({ initial })),
];
const LAST_ZONE_TO_END_A_DAY = 'Etc/GMT+12';

const stationCode = typedText(100);
const searchSchema = z
  .object({ fromStation: stationCode, toStation: stationCode, departureDate: dateSchema })
  .refine(
    ({ fromStation, toStation }) => fromStation !== toStation,
    'Choose two different stations',
  );
type Search = z.infer<typeof searchSchema>;

export const TIMETABLE = [
  translation({
    method: 'GET',
    url: '/api/ticket-service/station/all',
    admitAs: searchApi.listStations,
    async answer(_, exchange) {
      const { stations } = await exchange.call(searchApi.listStations, { query: {} });
      return stations.map(({ name, code, pinyin, city }) => ({
        name,
        code,
        spell: pinyin,
        regionName: city,
      }));
    },
  }),
  translation({
    method: 'GET',
    url: '/api/ticket-service/region-station/query',
    admitAs: searchApi.listStations,
    input: z.object({ name: ifGiven(typedText(200)), queryType: ifGiven(codedSchema(CITY_LISTS)) }),
    async answer({ name: q, queryType: query }, exchange) {
      if (q) {
        const { stations } = await exchange.call(searchApi.listStations, {
          query: { q, limit: MOST_SUGGESTIONS },
        });
        return stations.map(({ name, code, pinyin }) => ({ name, code, spell: pinyin }));
      }
      if (!query) throw new Problem('invalid_request', 'Give a name or a queryType');
      const { cities } = await exchange.call(searchApi.listCities, { query });
      return cities.map(({ name, stationCodes: [code], pinyin }) => ({
        name,
        code,
        spell: pinyin,
      }));
    },
  }),
  translation({
    method: 'GET',
    url: '/api/ticket-service/ticket/query',
    admitAs: searchApi.searchTrains,
    input: searchSchema,
    async answer(search, exchange) {
      const offers = await offersFor(search, exchange).catch((error: unknown) => {
        if (mayBeFirstSearch(search, error, exchange.now())) return [];
        throw error;
      });
      return presentTrains(offers, await exchange.operator());
    },
  }),
  translation({
    method: 'GET',
    url: '/api/ticket-service/train-station/query',
    admitAs: searchApi.getRun,
    input: z.object({ trainId: z.string() }),
    async answer({ trainId: runId }, exchange) {
      const { stops } = await exchange.call(searchApi.getRun, { params: { runId } });
      return stops.map(({ name, arrivesAt, departsAt, dwellMinutes }, index) => ({
        sequence: twoDigits(index + 1),
        departure: name,
        arrivalTime: timeOf(arrivesAt ?? departsAt ?? ''),
        departureTime: timeOf(departsAt ?? arrivesAt ?? ''),
        stopoverTime: dwellMinutes,
      }));
    },
  }),
];

async function offersFor(
  { fromStation, toStation, departureDate: date }: Search,
  exchange: Exchange,
): Promise<TrainOffer[]> {
  const [from, to] = await Promise.all([
    stationOf(fromStation, exchange),
    stationOf(toStation, exchange),
  ]);
  const { trains } = await exchange.call(searchApi.searchTrains, {
    query: { from: from.city, to: to.city, date },
  });
  return oneForEachRun(trains, from.code, to.code);
}

async function stationOf(
  code: string,
  exchange: Exchange,
): Promise<{ code: string; city: string }> {
  const { stations } = await exchange.call(searchApi.listStations, { query: { q: code } });
  const station =
    stations.find((each) => each.code === code) ??
    stations.find((each) => each.code.toUpperCase() === code.toUpperCase());
  if (!station) throw new Problem('unknown_station', `No station has the code ${code}`);
  return station;
}

/**
 * The client fills its station pickers only if its first search succeeds. That one is from BJP to
 * HZH, which this railway may lack, on the browser's today, which may be over here.
 */
function mayBeFirstSearch(search: Search, refusal: unknown, now: number): boolean {
  if (!(refusal instanceof Problem)) return false;
  if (refusal.code === 'date_past') {
    return search.departureDate >= dateInZone(now, LAST_ZONE_TO_END_A_DAY);
  }
  return (
    refusal.code === 'unknown_station' && search.fromStation === 'BJP' && search.toStation === 'HZH'
  );
}
