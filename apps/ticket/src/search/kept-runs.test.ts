import { JourneysController } from '../journeys/journeys.controller.js';
import type { Offer } from '../stock/offer.js';
import { replica } from '../stock/stock.fixture.js';
import { tripOnSaleChain } from '../stock/trip-chain.js';
import { SearchController } from './search.controller.js';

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

  it.each([
    ['distances', { D: 7, A: 8, B: 11 }, 'main', 300],
    ['route', { A: 8, B: 9 }, 'express', 200],
  ])("is priced by today's %s, in a search and in a booking", (_, calls, id, fare) => {
    const routes = [{ id, name: id, timeZone: 'UTC' }];
    const stock = replica({ A: 8, B: 9 }, { 1: calls }, { routes });
    const query = { from: 'A', to: 'B', date: '2027-01-04' };
    const { trains } = new SearchController(stock).trains({ query } as any);
    expect(trains).toMatchObject([{ classes: [{ fare }] }]);
    const trip = { runId: '1_20270104', from: 'A', to: 'B' };
    const offer = tripOnSaleChain.run({ shelf: stock.shelf(), trip, channel: 'web' }) as Offer;
    expect(offer.fare('coach')).toBe(fare);
  });
});
