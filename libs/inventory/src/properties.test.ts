import fc from 'fast-check';
import { berthLevelSchema, salesChannelSchema } from '#contracts';
import { Pool, Quotas, selectSeats, type Seating } from './index.js';
import { Model, range, subsets } from './model.fixture.js';
import {
  adults,
  BUSINESS,
  HARD_SEAT,
  HARD_SLEEPER,
  layoutOf,
  legs,
  SECOND,
  sell,
  standingLayout,
} from './trains.fixture.js';

const seed = 12306;
const between = (min: number, max: number) => fc.integer({ min, max });
const someOf = (fields) => fc.record(fields, { requiredKeys: [] });

const shortSecond = { ...SECOND, rows: 4, missing: ['01A', '03C'] };
const shortSleeper = { ...HARD_SLEEPER, bays: 3 };
const anyLayout = fc.constantFrom(
  layoutOf(shortSecond, shortSecond),
  layoutOf(BUSINESS, BUSINESS),
  layoutOf({ ...HARD_SEAT, seats: 64 }),
  layoutOf(shortSleeper, shortSleeper),
  standingLayout(20, 13),
);
const anyPacking = fc.constantFrom('tightest-gap', 'first-fit', 'fewest-legs');
const anyCarriage = fc.constantFrom('01', '02', '09');
const anyPreferences = fc.oneof(
  someOf({ allowSeatChange: fc.boolean() }),
  ...[
    { letters: fc.subarray(['A0', 'B0', 'F0', 'C1', 'Z1']) },
    { position: fc.constantFrom('window', 'aisle') },
    { berths: fc.array(fc.constantFrom(...berthLevelSchema.options), { maxLength: 3 }) },
    {
      seats: fc.array(
        fc.record({ carriage: anyCarriage, seat: fc.constantFrom('02A', '01L', '007') }),
        { maxLength: 2 },
      ),
    },
  ].map((wish) =>
    someOf({
      ...wish,
      carriage: anyCarriage,
      required: fc.boolean(),
      allowSeatChange: fc.boolean(),
    }),
  ),
);

function anySale(legCount: number) {
  const stop = between(0, legCount);
  const codes = fc.array(stop.map(String), { minLength: 1, maxLength: 150, size: 'max' });
  const quota = someOf({
    seats: between(1, 12),
    carriages: fc.constantFrom(['01'], ['02']),
    from: codes,
    to: codes,
    channels: between(1, 31),
    opensMinutesBefore: between(0, 10),
  });
  const step = fc.record({
    legs: fc
      .tuple(stop, stop)
      .filter(([one, other]) => one !== other)
      .map((stops) => legs(Math.min(...stops), Math.max(...stops))),
    channel: fc.constantFrom(...salesChannelSchema.options),
    now: between(-12, 0).map((minutes) => minutes * 60_000),
    party: fc.array(fc.record({ senior: fc.boolean() }), { minLength: 1, maxLength: 9 }),
    preferences: anyPreferences,
    cancels: fc.option(fc.nat(), { freq: 2 }),
  });
  return fc.record({
    layout: anyLayout,
    legCount: fc.constant(legCount),
    packing: anyPacking,
    quotas: fc.array(quota, { maxLength: 3 }),
    steps: fc.array(step, { minLength: 20, maxLength: 50 }),
  });
}

function expectWholeTrips(seating: Seating, trip, size: number) {
  const covered = seating.map((stretches) =>
    stretches.flatMap(({ legs: { from, to } }) => range(from, to)).join(),
  );
  expect(covered).toEqual(Array(size).fill(range(trip.from, trip.to).join()));
}

test('what is counted is what can be bought, through sales, releases and quotas', () => {
  const anyLegCount = fc.oneof(between(1, 20), between(1, 199), fc.constant(199));
  const property = fc.property(
    anyLegCount.chain(anySale),
    ({ layout, legCount, packing, steps, ...sale }) => {
      const own = sale.quotas.map((quota) => ({ ...quota, seatClass: layout.seatClass }));
      const quotas = new Quotas(layout, own, range(0, legCount + 1).map(String), 0);
      const model = new Model(layout.size, legCount);
      const sold: Seating[] = [];
      let pool = Pool.empty(layout, legCount);
      for (const step of steps) {
        const { legs: trip, party, preferences } = step;
        const access = quotas.accessFor(step);
        const allowed = model.allowedSeats(quotas.blocks, step);
        const room = model.room(allowed, trip);
        const count =
          layout.kind === 'standing'
            ? room
            : allowed.filter((seat) => model.isFree(seat, trip)).length;
        expect([pool.count(trip, access), pool.countWithSeatChanges(trip, access)]).toEqual([
          count,
          room,
        ]);

        const { outcome, seats } = sell(pool, { ...step, access, packing });
        expect(outcome === 'sold_out').toBe(
          party.length > (preferences.allowSeatChange ? room : count),
        );
        if (outcome === 'wish_unavailable') expect(preferences.required).toBe(true);
        if (outcome === 'seated') {
          expectWholeTrips(seats, trip, party.length);
          if (layout.kind !== 'standing' && party.length <= count)
            expect(seats.flat()).toHaveLength(party.length);
          for (const stretch of seats.flat()) {
            expect(allowed.includes(stretch.seat) && model.isFree(stretch.seat, stretch.legs)).toBe(
              true,
            );
            model.mark(stretch.seat, stretch.legs, true);
          }
          sold.push(seats);
        }
        for (const stretch of step.cancels === null
          ? []
          : sold.splice(step.cancels % (sold.length * 2), 1).flat(2)) {
          pool.release(stretch.seat, stretch.legs);
          model.mark(stretch.seat, stretch.legs, false);
        }
        pool = Pool.fromBytes(layout, legCount, pool.toBytes());
      }
      expect(pool.freePerLeg()).toEqual(
        range(0, legCount).map((leg) => model.room(range(0, layout.size), legs(leg, leg + 1))),
      );
    },
  );
  fc.assert(property, { seed, numRuns: 150 });
});

/** A pool and its model, with any seat taken on any leg. */
function anyOccupancy(layout, legCount: number, takenInFive: number) {
  const length = layout.size * legCount;
  return fc
    .array(fc.noBias(between(0, 4)), { minLength: length, maxLength: length })
    .map((draws) => {
      const [pool, model] = [Pool.empty(layout, legCount), new Model(layout.size, legCount)];
      draws.forEach((draw, cell) => {
        if (draw >= takenInFive) return;
        const [seat, leg] = [cell % layout.size, Math.floor(cell / layout.size)];
        pool.take(seat, legs(leg, leg + 1));
        model.mark(seat, legs(leg, leg + 1), true);
      });
      return { pool, model, seats: range(0, layout.size) };
    });
}

test('a party changes seats as few times as possible', () => {
  const layout = layoutOf({ ...SECOND, rows: 2, pattern: 'AC|F' });
  const property = fc.property(
    anyOccupancy(layout, 9, 1),
    between(1, 4),
    ({ pool, model, seats }, size) => {
      fc.pre(model.room(seats, legs(0, 9)) >= size);
      const sale = sell(pool, { party: adults(size), preferences: { allowSeatChange: true } });
      expect(sale.seats.flat().length - size).toBe(model.fewestChanges(size, legs(0, 9)));
    },
  );
  fc.assert(property, { seed, numRuns: 300 });
});

test('a party takes one carriage if it can, and then the fewest rows or bays', () => {
  const layouts = fc.constantFrom(
    layoutOf(shortSecond, shortSecond),
    layoutOf(shortSleeper, shortSleeper),
  );
  const occupancy = fc
    .tuple(layouts, between(1, 4))
    .chain(([layout, taken]) => anyOccupancy(layout, 1, taken));
  const property = fc.property(
    occupancy,
    between(1, 9),
    anyPacking,
    ({ pool, model, seats }, size, packing) => {
      const { rows, rowOf } = pool.layout;
      const free = seats.filter((seat) => model.isFree(seat, legs(0, 1)));
      fc.pre(free.length >= size);
      const spread = (used: number[]) =>
        (new Set(used.map((row) => rows[row].carriage)).size > 1 ? 100 : 0) + used.length;
      const ways = range(1, rows.length + 1)
        .flatMap((count) => subsets(range(0, rows.length), count))
        .filter((used) => free.filter((seat) => used.includes(rowOf[seat])).length >= size);
      const chosen = sell(pool, { party: adults(size), packing }).seats.flat();
      expect(spread([...new Set(chosen.map(({ seat }) => rowOf[seat]))])).toBe(
        Math.min(...ways.map(spread)),
      );
    },
  );
  fc.assert(property, { seed, numRuns: 300 });
});

test('a lone traveller gets the seat that the strategy names, and the pool is left as it was', () => {
  const layout = layoutOf(shortSecond, shortSecond);
  const property = fc.property(
    anyOccupancy(layout, 12, 1),
    between(0, 10),
    ({ pool, model, seats }, from) => {
      const trip = legs(from, from + 2);
      const costs = {
        'fewest-legs': (seat) => model.taken[seat]!.filter((taken) => !taken).length,
        'tightest-gap': (seat) =>
          range(0, 12).filter((leg) =>
            model.isFree(seat, legs(Math.min(leg, from), Math.max(leg + 1, trip.to))),
          ).length,
      };
      const before = pool.toBytes();
      for (const [packing, cost] of Object.entries(costs)) {
        const [seat] = seats
          .filter((free) => model.isFree(free, trip))
          .sort((left, right) => cost(left) - cost(right));
        const selection = selectSeats(pool, {
          legs: trip,
          party: adults(1),
          access: layout.allSeats,
          packing,
        });
        expect(selection).toMatchObject({ seats: [[{ seat }]] });
      }
      expect(pool.toBytes()).toEqual(before);
    },
  );
  fc.assert(property, { seed });
});
