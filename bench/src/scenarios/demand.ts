import { join } from 'node:path';
import { addDays, dateInZone } from '#contracts';
import { DEMO_FOLDER, readFeed } from '#feed';
import { itemAt, Timetable, type Legs, type Run } from '#timetable';
import type { Buyer } from '../load/installation.js';
import { bookingRequest } from '../load/requests.js';
import { pick, seededRandom } from '../random.js';

export interface Wanted extends Legs {
  run: Run;
  seatClass: string;
  partySize: number;
}

const G71_SEATS = { business: 22, first: 148, second: 1023 };
const G71_TOTAL = 1193;
/** A train has sold out once this many buyers have found a leg full. */
const REFUSALS_WHEN_SOLD_OUT = 50;

/** Seeded, so that every run of a benchmark sends the same trips. */
const random = seededRandom(1);

export function randomBelow(limit: number): number {
  return Math.floor(random() * limit);
}

export function oneOf<Item>(items: readonly Item[]): Item {
  return pick(items, random);
}

export async function demoTimetable(): Promise<Timetable> {
  return new Timetable((await readFeed(join(DEMO_FOLDER, 'gtfs'))).data);
}

export function daysAhead(days: number): string {
  return addDays(dateInZone(Date.now(), 'Asia/Shanghai'), days);
}

/** Any two stops are equally likely, for a party of one to three. */
export function randomTrip(run: Run, seatClass: string): Wanted {
  const one = randomBelow(run.stops.length);
  const other = (one + 1 + randomBelow(run.stops.length - 1)) % run.stops.length;
  return {
    run,
    seatClass,
    from: Math.min(one, other),
    to: Math.max(one, other),
    partySize: 1 + randomBelow(3),
  };
}

export function g71(timetable: Timetable, days: number): Run {
  const run = timetable.runsOn(daysAhead(days)).find(({ trainNumber }) => trainNumber === 'G71');
  if (!run) throw new Error('The demo has no G71');
  return run;
}

/** Buyers for G71, in every class by its size, one day's run at a time until it sells out. */
export function* rush(timetable: Timetable, firstDay = 2): Generator<Wanted> {
  for (let days = firstDay; days < 360; days++) {
    const run = g71(timetable, days);
    const room = Object.entries(G71_SEATS).map(([seatClass, seats]) => ({
      seatClass,
      seats,
      free: run.stops.map(() => seats),
    }));
    for (let refusals = 0; refusals < REFUSALS_WHEN_SOLD_OUT;) {
      let seat = randomBelow(G71_TOTAL);
      const { seatClass, free } = room.find(({ seats }) => (seat -= seats) < 0) ?? itemAt(room, 0);
      const wanted = randomTrip(run, seatClass);
      const { from, to, partySize } = wanted;
      if (Math.min(...free.slice(from, to)) < partySize) refusals += 1;
      else for (let leg = from; leg < to; leg++) free[leg] = itemAt(free, leg) - partySize;
      yield wanted;
    }
  }
}

/** Gives each buyer the next thing that is wanted. */
export function requestsOf(buyers: Buyer[], demand: Iterator<Wanted>): string[] {
  return buyers.map(({ accessToken, passengerIds }) => {
    const next = demand.next();
    if (next.done) throw new Error('There are more buyers than trains');
    const { run, from, to, seatClass, partySize } = next.value;
    return bookingRequest(accessToken, {
      runId: run.id,
      from: itemAt(run.stops, from).code,
      to: itemAt(run.stops, to).code,
      passengers: passengerIds
        .slice(0, partySize)
        .map((passengerId) => ({ passengerId, seatClass })),
    });
  });
}
