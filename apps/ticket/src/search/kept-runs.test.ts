import { dayOfDate } from '#contracts';
import { parseOperatorFile } from '#feed';
import type { TimetableData } from '#timetable';
import { Catalog } from '../catalog/catalog.js';
import { JourneysController } from '../journeys/journeys.controller.js';
import type { Offer } from '../stock/offer.js';
import { RunStock } from '../stock/run-stock.js';
import { Stock } from '../stock/stock.js';
import { tripOnSaleChain } from '../stock/trip-chain.js';
import { SearchController } from './search.controller.js';

const CODES = [...'ABCD'];
const OPERATOR = parseOperatorFile(`name: Test Railway
currency: USD
timeZone: UTC
classes: { coach: { en: Coach } }
carriages: { car: { kind: seats, seatClass: coach, pattern: AB, rows: 2 } }
sets: { short: [car] }
tariffs: { km: { classes: { coach: { perKm: 1 } } } }
trains: [{ set: short, tariff: km }]
`);

/** By train number, the hour of each call, which is its kilometre too. Trains run on three days. */
type Trains = Record<string, Record<string, number>>;

function catalogOf(trains: Trains): Catalog {
  const addedDays = ['2027-01-03', '2027-01-04', '2027-01-05'].map(dayOfDate);
  const data: TimetableData = {
    format: 1,
    stations: CODES.map((code) => ({
      code,
      name: code,
      pinyin: '',
      initials: '',
      timeZone: 'UTC',
    })),
    routes: [{ id: 'main', name: 'Main', timeZone: 'UTC' }],
    calendars: [{ addedDays, removedDays: [] }],
    trains: Object.entries(trains).map(([number, calls]) => {
      const times = Object.values(calls).map((hour) => hour * 3600);
      const stations = Object.keys(calls).map((code) => CODES.indexOf(code));
      return {
        number,
        route: 0,
        calendar: 0,
        stations,
        arrivals: times,
        departures: times,
        km: Object.values(calls),
      };
    }),
    transfers: [],
    zoneFares: [],
  };
  return new Catalog(1, data, OPERATOR);
}

/** A replica that sold train 1 of 4 January with these calls, and then took in a new timetable. */
function replica(soldCalls: Trains[string], trains: Trains): Stock {
  const clock = { now: () => Date.parse('2027-01-02') };
  const stock = new Stock(
    {} as any,
    { current: catalogOf(trains) } as any,
    {} as any,
    clock as any,
  );
  const sold = new Stock(
    {} as any,
    { current: catalogOf({ 1: soldCalls }) } as any,
    {} as any,
    clock as any,
  )
    .shelf()
    .stockOf('1_20270104')!;
  stock.adopt(new RunStock({ ...sold.state, version: 1 }));
  return stock;
}

describe('a run that is kept as sold', () => {
  it.each([
    ['is listed on its own date', { A: 9, B: 10, D: 11 }, ['2027-01-04T08:00:00+00:00']],
    ['is not listed on the date that the timetable moves it to', { A: 32, B: 33 }, []],
  ])('%s', (_, calls, departures) => {
    const search = new SearchController(replica({ A: 8, B: 9 }, { 1: calls }));
    const listed = ['2027-01-04', '2027-01-05'].flatMap((date) =>
      search
        .trains({ query: { from: 'A', to: 'B', date } } as any)
        .trains.filter(({ runId }) => runId === '1_20270104')
        .map(({ departsAt }) => departsAt),
    );
    expect(listed).toEqual(departures);
  });

  it.each([
    ['is part of a journey where its times are the same', { A: 8, B: 9 }, [[60]]],
    ['makes no connection by times that it does not keep', { A: 8, B: 11 }, []],
  ])('%s', async (_, soldCalls, waits) => {
    const stock = replica(soldCalls, { 1: { A: 8, B: 9, D: 12 }, 2: { B: 10, C: 11 } });
    const { journeys } = await new JourneysController(stock, {} as any).journeys({
      query: { from: 'A', to: 'C', date: '2027-01-04', maxChanges: 2 },
    } as any);
    expect(journeys.map(({ transfers }) => transfers.map(({ minutes }) => minutes))).toEqual(waits);
  });

  it("is priced by today's distances, in a search and in a booking", () => {
    const stock = replica({ A: 8, B: 9 }, { 1: { D: 7, A: 8, B: 11 } });
    const query = { from: 'A', to: 'B', date: '2027-01-04' };
    const { trains } = new SearchController(stock).trains({ query } as any);
    expect(trains).toMatchObject([{ classes: [{ fare: 300 }] }]);
    const trip = { runId: '1_20270104', from: 'A', to: 'B' };
    const offer = tripOnSaleChain.run({ shelf: stock.shelf(), trip, channel: 'web' }) as Offer;
    expect(offer.fare('coach')).toBe(300);
  });
});
