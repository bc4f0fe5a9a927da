import {
  groupBy,
  isoInZone,
  sumOf,
  type ClassOccupancy,
  type OutputOf,
  type runApi,
  type RunSummary,
  type TakenStretch,
} from '#contracts';
import { itemAt } from '#timetable';
import type { Catalog } from '../catalog/catalog.js';
import { stationName } from '../stock/offer.js';
import type { RunStock } from '../stock/run-stock.js';
import type { Hold } from '../writer/draft.js';
import type { RunWithHolds } from './runs.js';

export function summaryOf(stock: RunStock): RunSummary {
  const { id, trainNumber, serviceDate, stops } = stock.run;
  const legCount = stops.length - 1;
  const [first, last] = [itemAt(stops, 0), itemAt(stops, legCount)];
  const places = sumOf([...stock.layouts.values()], ({ size }) => size);
  const taken = stock.poolKeys.flatMap(({ seatClass }) => takenPerLeg(stock, seatClass));
  return {
    runId: id,
    trainNumber,
    serviceDate,
    status: stock.state.status,
    from: stationName(first),
    to: stationName(last),
    departsAt: isoInZone(first.departsAt, first.timeZone),
    arrivesAt: isoInZone(last.arrivesAt, last.timeZone),
    places,
    load: sumOf(taken, (count) => count) / (places * legCount),
  };
}

export function occupancyOf(
  catalog: Catalog,
  found: RunWithHolds,
): OutputOf<typeof runApi.getOccupancy> {
  const { stock } = found;
  return {
    run: summaryOf(stock),
    stops: stock.run.stops.map(stationName),
    classes: stock.poolKeys.map(({ seatClass }) => ({
      seatClass,
      places: placesOf(found, seatClass),
      takenPerLeg: takenPerLeg(stock, seatClass),
      quotas: quotasOf(catalog, stock, seatClass),
    })),
  };
}

function takenPerLeg(stock: RunStock, seatClass: string): number[] {
  const { seats } = stock.pool(seatClass);
  return seats.freePerLeg().map((free) => seats.layout.size - free);
}

function placesOf(
  { stock, holds, unpaidOrderIds }: RunWithHolds,
  seatClass: string,
): ClassOccupancy['places'] {
  const stretchOf = ({ from, to, ticketId, ownerId }: Hold): TakenStretch => [
    from,
    to,
    ticketId === null ? 'blocked' : unpaidOrderIds.has(ownerId) ? 'held' : 'sold',
  ];
  const ofClass = holds.filter((hold) => hold.seatClass === seatClass);
  const bySeat = groupBy(
    ofClass.sort((one, other) => one.from - other.from),
    ({ seat }) => seat,
  );
  const layout = stock.layout(seatClass);
  return Array.from({ length: layout.size }, (_, seat) => ({
    ...layout.place(seat),
    taken: bySeat.get(seat)?.map(stretchOf) ?? [],
  }));
}

function quotasOf(catalog: Catalog, stock: RunStock, seatClass: string): ClassOccupancy['quotas'] {
  const product = catalog.productOf(stock.run);
  if ('refusal' in product) return [];
  const { timeZone } = itemAt(stock.run.stops, 0);
  return stock.quotas(product, seatClass).blocks.map(({ quota, seats, opensAt }) => ({
    quota,
    places: [...seats],
    opensAt: opensAt === null ? null : isoInZone(opensAt, timeZone),
  }));
}
