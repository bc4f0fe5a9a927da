import {
  dateInZone,
  isoInZone,
  type BerthLevel,
  type PassengerCategory,
  type SalesChannel,
  type SeatFilter,
  type StationName,
  type Ticket,
} from '#contracts';
import { saleWindow, type Product, type SaleWindow } from '#fares';
import type { Access, Legs, Pool } from '#inventory';
import { itemAt, type Run, type Stop, type Trip } from '#timetable';
import type { Catalog } from '../catalog/catalog.js';
import type { PoolKey, RunStock } from './run-stock.js';

/** What is on sale at one moment: a replica's copy, or a writer's draft. */
export interface Shelf {
  readonly catalog: Catalog;
  readonly now: number;
  stockOf(runId: string): RunStock | undefined;
  /** A sold, uncancelled run that has left the timetable and may be the same train as this one. */
  readonly soldTwinOf: (run: Run) => Run | undefined;
}

/** A replica's copy. */
export interface SearchShelf extends Shelf {
  /** `stockOf` for a run that the timetable has just given. */
  stockFor(planned: Run): RunStock | undefined;
}

export interface RunOnSale {
  readonly shelf: Shelf;
  readonly stock: RunStock;
  readonly product: Product;
  readonly channel: SalesChannel;
}

export type TripSummary = Pick<
  Ticket,
  'runId' | 'trainNumber' | 'from' | 'to' | 'departsAt' | 'arrivesAt'
>;

/**
 * A trip on a run, as one sales channel is offered it. Search, booking and the waitlist all count
 * and price through this, so what is shown is what can be bought.
 */
export class Offer {
  readonly shelf: Shelf;
  readonly stock: RunStock;
  readonly product: Product;
  readonly channel: SalesChannel;
  readonly from: Stop;
  readonly to: Stop;
  private described: TripSummary | undefined;

  constructor(
    { shelf, stock, product, channel }: RunOnSale,
    readonly legs: Legs,
    /** In today's timetable, whose route, distances and fare zones a sold run may not have. */
    readonly planned: Trip,
  ) {
    this.shelf = shelf;
    this.stock = stock;
    this.product = product;
    this.channel = channel;
    this.from = itemAt(stock.run.stops, legs.from);
    this.to = itemAt(stock.run.stops, legs.to);
  }

  get window(): SaleWindow {
    return saleWindow(this.shelf.catalog.rules, this.from);
  }

  get travelDate(): string {
    return dateInZone(this.from.departsAt, this.from.timeZone);
  }

  /** Never empty, so that it overlaps itself even if the timetable gives the trip no duration. */
  get travel(): { start: number; end: number } {
    return {
      start: this.from.departsAt,
      end: Math.max(this.to.arrivesAt, this.from.departsAt + 1),
    };
  }

  summary(): TripSummary {
    const { from, to, stock } = this;
    return (this.described ??= {
      runId: stock.run.id,
      trainNumber: stock.run.trainNumber,
      from: stationName(from),
      to: stationName(to),
      departsAt: isoInZone(from.departsAt, from.timeZone),
      arrivesAt: isoInZone(to.arrivesAt, to.timeZone),
    });
  }

  poolKey(seatClass: string): PoolKey {
    return { runId: this.stock.run.id, seatClass };
  }

  seats(seatClass: string): Pool {
    return this.stock.pool(seatClass).seats;
  }

  access(seatClass: string): Access {
    const { stock, product, legs, channel, shelf } = this;
    if (product.quotas.length === 0) return stock.layout(seatClass).allSeats;
    return stock.quotas(product, seatClass).accessFor({ legs, channel, now: shelf.now });
  }

  remaining(seatClass: string, filter?: SeatFilter): number {
    return this.seats(seatClass).count(this.legs, this.access(seatClass), filter);
  }

  remainingWithSeatChange(seatClass: string): number {
    return this.seats(seatClass).countWithSeatChanges(this.legs, this.access(seatClass));
  }

  /** Nothing for a class that is not sold on this trip. */
  fare(
    seatClass: string,
    category: PassengerCategory = 'adult',
    berth?: BerthLevel,
  ): number | undefined {
    if (!this.stock.layouts.has(seatClass)) return undefined;
    const { stops } = this.planned.run;
    const from = itemAt(stops, this.planned.from);
    const to = itemAt(stops, this.planned.to);
    return this.product.fares.price({ from, to, seatClass, category, berth });
  }
}

export function stationName({ code, name, timeZone }: StationName): StationName {
  return { code, name, timeZone };
}
