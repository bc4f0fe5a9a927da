import fc from 'fast-check';
import { Client as Connection } from 'undici';
import { bookingApi, encodeCall } from '#contracts';
import { g71, newBuyers } from './support/buyers.js';
import { legsSold, ordersIn, rush, soldTwice, stopsOf, tally } from './support/crowd.js';
import { eventually } from './support/eventually.js';
import { ON_STACK, useRailhead } from './support/railhead.js';
import { shown } from './support/search.js';

const SEATS = { business: 22, first: 148, second: 1023 };
const MINUTES = 60_000;

describe('with two ticket replicas', () => {
  const railhead = useRailhead({ replicas: { ticket: 2 } });

  test(
    '10,000 buyers race for G71: no leg is sold twice, and no free seat is refused',
    async () => {
      const stops = await stopsOf(railhead.client(), g71(10));
      const classes = fc.oneof(
        ...Object.entries(SEATS).map(([name, weight]) => ({
          arbitrary: fc.constant(name),
          weight,
        })),
      );
      const ends = fc.subarray([...stops.keys()], { minLength: 2, maxLength: 2 });
      const trips = fc.sample(fc.noBias(fc.tuple(classes, ends)), { seed: 71, numRuns: 10_000 });

      const outcomes = await rush(await newBuyers(railhead, trips.length), (index) => {
        const [seatClass, [from, to]] = trips[index]!;
        return { seatClass, from: stops[from!], to: stops[to!] };
      });

      expect(Object.keys(tally(outcomes)).sort()).toEqual(['booked', 'sold_out']);
      expect(soldTwice(ordersIn(outcomes), stops)).toEqual([]);
      // Nothing is released, so a seat that is free now was free when its buyer was refused.
      const sold = [...legsSold(ordersIn(outcomes), stops)];
      const refused = new Map(
        trips
          .filter((_, index) => outcomes[index] === 'sold_out')
          .map((trip) => [String(trip), trip]),
      );
      for (const [seatClass, [from, to]] of refused.values()) {
        const taken = sold.filter(
          ([seat, legs]) =>
            seat.startsWith(seatClass) && legs.some((leg) => leg >= from! && leg < to!),
        );
        expect(taken).toHaveLength(SEATS[seatClass as keyof typeof SEATS]);
      }
    },
    4 * MINUTES,
  );

  test(
    '10,000 buyers of 100 seats put about 100 requests on the lock',
    async () => {
      const trip = { runId: g71(11), seatClass: 'first' };
      await rush(await newBuyers(railhead, 48), () => trip);
      const buyers = await newBuyers(railhead, ON_STACK ? 10_000 : 1000);
      const before = await railhead.metric('ticket', 'sales_on_lock_total');

      const outcomes = await rush(buyers, () => trip);

      expect(tally(outcomes)).toEqual({ booked: 100, sold_out: buyers.length - 100 });
      const onLock = (await railhead.metric('ticket', 'sales_on_lock_total')) - before;
      // Counters that expire while a batch is in flight let that many more through. Standalone has no
      // bucket, and turns buyers away from the batch after the last seat's.
      expect(onLock).toBeGreaterThanOrEqual(100);
      expect(onLock).toBeLessThanOrEqual(ON_STACK ? 200 : 100 + 256);
    },
    4 * MINUTES,
  );
});

describe('with one ticket replica', () => {
  const railhead = useRailhead({
    operator: (file) => {
      file.carriages['second-100'] = {
        kind: 'seats',
        seatClass: 'second',
        rows: 20,
        pattern: 'ABC|DF',
      };
      file.sets.thousand = Array(10).fill('second-100');
      file.trains.unshift({ trains: ['G1'], set: 'thousand' });
    },
  });

  test('buyers are served in order of arrival, past one who is refused with tokens in hand', async () => {
    const buyers = await newBuyers(railhead, 60);
    await buyers[3]!.book({ runId: g71(12) });
    // Pipelining on one connection fixes the order in which the requests arrive.
    const connection = new Connection(railhead.url, { pipelining: buyers.length });
    const statuses = await Promise.all(
      buyers.map(async (buyer) => {
        const call = encodeCall(bookingApi.book, {
          body: buyer.booking({ seatClass: 'business' }),
          idempotencyKey: 'key',
        });
        const headers = { ...call.headers, authorization: `Bearer ${buyer.token}` };
        const answer = await connection.request({
          ...call,
          headers,
          idempotent: true,
          blocking: false,
        });
        return ((await answer.body.json()) as any).code ?? 'booked';
      }),
    );
    await connection.close();
    expect(statuses).toEqual([
      ...Array(3).fill('booked'),
      'unpaid_order_exists',
      ...Array(19).fill('booked'),
      ...Array(37).fill('sold_out'),
    ]);
  });

  test(
    '1,000 seats on a five-stop train yield 4,000 one-leg tickets, or 1,000 end to end',
    async () => {
      const stops = await stopsOf(railhead.client(), 'G1_20300610');
      const byLeg = await rush(await newBuyers(railhead, 804, 5), (index) => ({
        runId: 'G1_20300610',
        party: 5,
        from: stops[index % 4],
        to: stops[(index % 4) + 1],
      }));
      expect(tally(byLeg)).toEqual({ booked: 4000 / 5, sold_out: 4 });

      const whole = { runId: 'G1_20300611', party: 5, from: stops[0], to: stops[4] };
      expect(tally(await rush(await newBuyers(railhead, 201, 5), () => whole))).toEqual({
        booked: 1000 / 5,
        sold_out: 1,
      });
      const trip = { runId: whole.runId, from: stops[1], to: stops[2] };
      await eventually(async () =>
        expect((await shown(railhead.client(), trip)).remaining).toBe(0),
      );
    },
    4 * MINUTES,
  );
});
