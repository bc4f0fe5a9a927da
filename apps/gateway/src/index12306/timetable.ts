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
    input: z
      .object({ fromStation: stationCode, toStation: stationCode, departureDate: dateSchema })
      .refine(
        ({ fromStation, toStation }) => fromStation !== toStation,
        'Choose two different stations',
      ),
    async answer({ fromStation, toStation, departureDate }, exchange) {
      const [from, to] = await Promise.all([
        stationOf(fromStation, exchange),
        stationOf(toStation, exchange),
      ]);
      const offers = await trainsOn(departureDate, from.city, to.city, exchange);
      return presentTrains(oneForEachRun(offers, from.code, to.code), await exchange.operator());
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

/** The client's first search must succeed, and is for the browser's today, which may be over here. */
async function trainsOn(
  date: string,
  from: string,
  to: string,
  exchange: Exchange,
): Promise<TrainOffer[]> {
  try {
    return (await exchange.call(searchApi.searchTrains, { query: { from, to, date } })).trains;
  } catch (error) {
    const isPast = error instanceof Problem && error.code === 'date_past';
    if (isPast && date >= dateInZone(exchange.now(), LAST_ZONE_TO_END_A_DAY)) return [];
    throw error;
  }
}
