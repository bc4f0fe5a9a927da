import { Controller } from '@nestjs/common';
import {
  searchApi,
  type InputOf,
  type OutputOf,
  type SeatMap,
  type StationName,
  type TrainOffer,
} from '#contracts';
import { seatMap } from '#inventory';
import { orRefuse, Route } from '#platform';
import { classNotSold } from '../booking/seating.js';
import { Stock } from '../stock/stock.js';
import { tripOnSaleChain } from '../stock/trip-chain.js';
import { searchChain } from './search-chain.js';
import { offerFor, presentOffer } from './train-offer.js';

/** Answers from memory alone. Someone who isn't signed in sees what the web can buy. */
@Controller()
export class SearchController {
  constructor(private readonly stock: Stock) {}

  @Route(searchApi.searchTrains)
  trains({
    query,
    caller,
  }: InputOf<typeof searchApi.searchTrains>): OutputOf<typeof searchApi.searchTrains> {
    const shelf = this.stock.shelf();
    const { from, to, date } = orRefuse(searchChain.run({ shelf, search: query }));
    const { letter, carriage, position, berth } = query;
    const filter =
      (letter ?? carriage ?? position ?? berth) ? { letter, carriage, position, berth } : undefined;
    const trains = shelf.catalog.timetable
      .directTrips(from, to, date)
      .map((trip) => offerFor(shelf, trip, caller?.channel ?? 'web'))
      .filter((offer) => offer !== undefined)
      // A run that is kept as sold may leave on another day than the timetable says.
      .filter((offer) => offer.travelDate === date)
      .map((offer) => presentOffer(offer, filter))
      .filter(({ classes }) => classes.length > 0);
    return { currency: shelf.catalog.settings.currency, trains, filters: filtersOf(trains) };
  }

  @Route(searchApi.getSeatMap)
  seats({ params, query, caller }: InputOf<typeof searchApi.getSeatMap>): SeatMap {
    const trip = { ...params, ...query };
    const offer = orRefuse(
      tripOnSaleChain.run({ shelf: this.stock.shelf(), trip, channel: caller?.channel ?? 'web' }),
    );
    if (offer.fare(query.seatClass) === undefined) throw classNotSold(offer, query.seatClass);
    return seatMap(offer.seats(query.seatClass), offer.legs, offer.access(query.seatClass));
  }
}

function filtersOf(trains: TrainOffer[]): OutputOf<typeof searchApi.searchTrains>['filters'] {
  const fromStations = new Map<string, StationName>();
  const toStations = new Map<string, StationName>();
  const types = new Set<string>();
  const seatClasses = new Set<string>();
  for (const { from, to, type, classes } of trains) {
    fromStations.set(from.code, from);
    toStations.set(to.code, to);
    types.add(type);
    for (const { seatClass } of classes) seatClasses.add(seatClass);
  }
  return {
    fromStations: [...fromStations.values()],
    toStations: [...toStations.values()],
    types: [...types],
    seatClasses: [...seatClasses],
  };
}
