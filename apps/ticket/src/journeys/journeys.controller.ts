import { setImmediate } from 'node:timers/promises';
import { Controller, type OnApplicationBootstrap } from '@nestjs/common';
import pLimit from 'p-limit';
import { journeyApi, Problem, type InputOf, type OutputOf } from '#contracts';
import { saleHorizon } from '#fares';
import { Background, orRefuse, Route } from '#platform';
import { searchJourneys } from '#timetable';
import { searchChain } from '../search/search-chain.js';
import { Stock } from '../stock/stock.js';
import { cheapestSeat } from './cheapest-seat.js';
import { presentJourney } from './journey-offer.js';
import { listFaresOf } from './list-fares.js';

const MAX_WAITING_SEARCHES = 100;
const CATALOG_WATCH_MS = 200;

type Input = InputOf<typeof journeyApi.searchJourneys>;
type Answer = OutputOf<typeof journeyApi.searchJourneys>;

/** Searches take turns, in short steps, so that a booking waits for one step at the most. */
@Controller()
export class JourneysController implements OnApplicationBootstrap {
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly stock: Stock,
    private readonly background: Background,
  ) {}

  /** A search that comes before this is done finishes it. */
  onApplicationBootstrap(): void {
    this.background.every(CATALOG_WATCH_MS, 'work out the list fares', () =>
      listFaresOf(this.stock.shelf().catalog).prepareMore(),
    );
  }

  @Route(journeyApi.searchJourneys)
  journeys(input: Input): Promise<Answer> {
    if (this.inTurn.pendingCount >= MAX_WAITING_SEARCHES) {
      throw new Problem('overloaded', 'Too many journey searches are waiting; try again shortly');
    }
    return this.inTurn(() => this.search(input));
  }

  private async search({ query, caller }: Input): Promise<Answer> {
    const shelf = this.stock.shelf();
    const { timetable, rules, settings } = shelf.catalog;
    const channel = caller?.channel ?? 'web';
    const { from, to, date } = orRefuse(searchChain.run({ shelf, search: query }));
    const search = searchJourneys(timetable, {
      ...rules.transfers,
      from,
      to,
      date,
      maxChanges: query.maxChanges,
      now: shelf.now,
      horizon: Math.max(...timetable.timeZones.map((zone) => saleHorizon(rules, zone, shelf.now))),
      listFares: listFaresOf(shelf.catalog),
      fareOf: (run, first, last) => cheapestSeat(shelf, { run, from: first, to: last }, channel),
    });
    for (;;) {
      await setImmediate();
      const step = search.next();
      if (!step.done) continue;
      const journeys = step.value.flatMap((each) => presentJourney(shelf, each, channel) ?? []);
      return { currency: settings.currency, journeys };
    }
  }
}
