import { HOUR, passengerApi, searchApi, staffApi, type Order, type SalesChannel } from '#contracts';
import {
  addPassenger,
  PASSWORD,
  residentId,
  signIn,
  signInAs,
  signUp,
} from './support/accounts.js';
import { g71, newBuyer, newBuyers, type Buyer } from './support/buyers.js';
import { cancelOrder, readOrder } from './support/orders.js';
import { startPayment } from './support/payments.js';
import { START, useRailhead } from './support/railhead.js';
import { shown, untilShown } from './support/search.js';
import { between, shrinkG71 } from './support/small-train.js';

const railhead = useRailhead({
  operator: (file) => {
    shrinkG71(file);
    file.quotas = [
      { trains: ['G1'], seatClass: 'business', seats: 22, channels: 7, opensMinutesBefore: 120 },
      { trains: ['G1'], seatClass: 'first', seats: 100, from: ['VNP'], to: ['AOH'] },
    ];
  },
});
afterEach(() => railhead.clock.set(START));

const G1 = { runId: 'G1_20300604', from: 'VNP', to: 'AOH' };
const Z281 = { runId: 'Z281_20300610', from: 'BJP', to: 'HZH' };

const placesOf = ({ tickets }: Order) => tickets.flatMap(({ seats }) => seats);
const seatsOf = (order: Order) => placesOf(order).map(({ seat }) => seat);
const book = async (trip: any) => (await newBuyer(railhead, trip.party)).book(trip);
const tryBook = async (trip: any) => (await newBuyer(railhead, trip.party)).tryBook(trip);

describe('a seat is sold leg by leg', () => {
  test('保定东 to 韶关 leaves the seat on sale before and after', async () => {
    const seat = { runId: g71(4), seatClass: 'business' };
    await book({ ...seat, ...between(2, 14) });
    expect(await tryBook({ ...seat, ...between(1, 3) })).toBe('sold_out');
    expect(await tryBook({ ...seat, ...between(13, 15) })).toBe('sold_out');
    expect(await tryBook({ ...seat, ...between(0, 2) })).toBe('accepted');
    expect(await tryBook({ ...seat, ...between(14, 17) })).toBe('accepted');
  });

  test('B to D takes B–C and C–D, and no other leg', async () => {
    const seat = { runId: g71(5), seatClass: 'business' };
    await book({ ...seat, ...between(1, 3) });
    for (const [leg, remaining] of [1, 0, 0, 1, 1, 1].entries()) {
      await untilShown(railhead.client(), { ...seat, ...between(leg, leg + 1) }, { remaining });
    }
  });

  test('cancelling A–B does not bring back A–C while B–C is sold', async () => {
    const seat = { runId: g71(6), seatClass: 'business' };
    const buyer = await newBuyer(railhead);
    const first = await buyer.book({ ...seat, ...between(0, 1) });
    await book({ ...seat, ...between(1, 2) });
    await cancelOrder(buyer, first);
    expect(await tryBook({ ...seat, ...between(0, 2) })).toBe('sold_out');
    expect(await tryBook({ ...seat, ...between(0, 1) })).toBe('accepted');
  });
});

describe('choosing seats', () => {
  test('a business pair gets 02A and 02C', async () => {
    expect(
      seatsOf(await book({ ...G1, runId: 'G1_20300605', seatClass: 'business', party: 2 })),
    ).toEqual(['02A', '02C']);
  });

  test('a wish is met, falls back, or refuses when required', async () => {
    const trip = { runId: g71(7), party: 3 };
    const patterned = await book({ ...trip, preferences: { letters: ['A0', 'B0', 'F1'] } });
    expect(patterned.wishMet).toBe(true);
    expect(seatsOf(patterned).map((seat) => seat!.at(-1))).toEqual(['A', 'B', 'F']);

    const { carriage, seat } = placesOf(patterned)[0]!;
    const seats = [{ carriage, seat: seat! }];
    const unreal = [
      { carriage: '04', seat: '01A' },
      { carriage: '04', seat: '99B' },
    ];
    expect(
      await tryBook({ runId: g71(7), party: 2, preferences: { seats: unreal, required: true } }),
    ).toBe('wish_unavailable');
    expect((await book({ runId: g71(7), preferences: { seats } })).wishMet).toBe(false);
    expect(await tryBook({ runId: g71(7), preferences: { seats, required: true } })).toBe(
      'wish_unavailable',
    );
  });

  test('the seat map and the counts by letter and carriage follow a sale', async () => {
    const trip = { runId: g71(8), ...between(2, 14) };
    await book({ ...trip, preferences: { seats: [{ carriage: '03', seat: '07F' }] } });
    await untilShown(railhead.client(), { ...trip, letter: 'F' }, { remaining: 35 });
    await untilShown(railhead.client(), { ...trip, carriage: '04' }, { remaining: 90 });
    const taken = async (stretch: any) => {
      const query = { ...stretch, seatClass: 'second' };
      const { carriages } = await railhead
        .client()
        .call(searchApi.getSeatMap, { params: trip, query });
      return carriages
        .flatMap(({ rows }) => rows.flatMap(({ sides }) => sides.flat()))
        .filter((each) => !each!.free);
    };
    expect(await taken(between(0, 3))).toMatchObject([{ seat: '07F' }]);
    expect(await taken(between(0, 2))).toEqual([]);
  });

  test('a change of seat is offered when no one seat is free, and sold at the through fare', async () => {
    const trip = { runId: g71(9), seatClass: 'first' };
    const exactly = (seat: string) => ({ seats: [{ carriage: '02', seat }], required: true });
    await book({ ...trip, ...between(0, 5), preferences: exactly('01A') });
    await book({ ...trip, ...between(5, 17), preferences: exactly('01C') });
    await untilShown(railhead.client(), trip, { remaining: 0, remainingWithSeatChange: 1 });
    expect(await tryBook(trip)).toBe('sold_out');

    const order = await book({ ...trip, preferences: { allowSeatChange: true } });
    expect(order.total).toBe((await shown(railhead.client(), trip)).fare);
    expect(order.tickets).toMatchObject([
      {
        seats: [
          { ...between(0, 5), seat: '01C' },
          { ...between(5, 17), seat: '01A' },
        ],
      },
    ]);
  });
});

describe('an overnight train', () => {
  test('sells every class that it shows, at the fare shown', async () => {
    for (const seatClass of ['soft-sleeper', 'hard-sleeper', 'hard-seat', 'standing']) {
      const { fare, berths } = await shown(railhead.client(), { ...Z281, seatClass });
      const order = await book({ ...Z281, seatClass });
      const [place] = placesOf(order);
      expect(order.total).toBe(berths?.find(({ berth }) => berth === place!.berth)!.fare ?? fare);
      expect(place!.seat === null).toBe(seatClass === 'standing');
    }
  });

  test('gives a party one bay, its senior the lower berth, and a child half fare', async () => {
    const family = await signUp(railhead);
    await addPassenger(family, residentId('2021-01-01'));
    expect(await family.tryBook({ ...Z281, seatClass: 'hard-seat' })).toBe('invalid_party');
    await addPassenger(family, residentId('1950-01-01'));
    const order = await family.book({ ...Z281, seatClass: 'hard-sleeper', party: 3 });
    const [senior, child] = order.tickets;
    const { berths } = await shown(family, { ...Z281, seatClass: 'hard-sleeper' });
    const fullFare = berths!.find(({ berth }) => berth === child!.seats[0]!.berth)!.fare;

    expect(senior!.seats[0]!.berth).toBe('lower');
    expect(
      new Set(
        placesOf(order).map(
          ({ carriage, seat }) => `${carriage} ${Math.ceil(parseInt(seat!) / 2)}`,
        ),
      ).size,
    ).toBe(1);
    expect(child!.passenger.category).toBe('child');
    expect(Math.abs(child!.fare - fullFare / 2)).toBeLessThanOrEqual(25);
  });

  test('refuses one document two trips at the same time, whoever buys them', async () => {
    const [one, other] = (await newBuyers(railhead, 2)) as [Buyer, Buyer];
    const document = residentId();
    for (const buyer of [one, other]) await addPassenger(buyer, document);
    await one.book({ ...Z281, seatClass: 'hard-seat' });
    expect(await other.tryBook({ runId: g71(10) })).toBe('trip_conflict');
    expect(await other.tryBook({ runId: g71(10), ...between(0, 5) })).toBe('accepted');
  });
});

describe('quotas', () => {
  async function buyerOn(channel: SalesChannel) {
    const operator = await signInAs(railhead, 'operator');
    const { key } = await operator.call(staffApi.registerClient, {
      body: { name: channel, channel },
    });
    return signIn(railhead, (await signUp(railhead)).details.username, PASSWORD, key);
  }

  test.each([
    ['station', true],
    ['web', true],
    ['phone', true],
    ['agent', false],
    ['mobile', false],
  ] as const)('mask 7 and the %s channel: %s', async (channel, mayBuy) => {
    const buyer = await buyerOn(channel);
    const trip = { ...G1, seatClass: 'business' };
    expect((await shown(buyer, trip)).remaining > 0).toBe(mayBuy);
    expect(await buyer.tryBook(trip)).toBe(mayBuy ? 'accepted' : 'sold_out');
    expect(await buyer.tryBook({ runId: g71(13) })).toBe(
      mayBuy ? 'unpaid_order_exists' : 'accepted',
    );
  });

  test('a block opens to everyone at its time', async () => {
    const { stops } = await railhead.client().call(searchApi.getRun, { params: G1 });
    const opensAt = Date.parse(stops[0]!.departsAt!) - 2 * HOUR;
    railhead.clock.set(opensAt - HOUR);
    const buyer = await buyerOn('mobile');
    expect(await buyer.tryBook({ ...G1, seatClass: 'business' })).toBe('sold_out');
    railhead.clock.set(opensAt);
    expect(await buyer.tryBook({ ...G1, seatClass: 'business' })).toBe('accepted');
  });

  test('a block is kept for its stations', async () => {
    const { stops } = await railhead.client().call(searchApi.getRun, { params: G1 });
    await untilShown(railhead.client(), { ...G1, seatClass: 'first' }, { remaining: 148 });
    await untilShown(
      railhead.client(),
      { ...G1, seatClass: 'first', to: stops[1]!.code },
      { remaining: 48 },
    );
    await untilShown(
      railhead.client(),
      { ...G1, seatClass: 'first', from: stops[1]!.code },
      { remaining: 48 },
    );
  });

  test.each(['clerk', 'agent'] as const)(
    'a %s sells to walk-up passengers for cash',
    async (role) => {
      const seller = await signInAs(railhead, role);
      const orders = [];
      for (const number of ['E1234567', 'E7654321']) {
        const body = {
          realName: 'Walk-up Test',
          document: { type: 'passport' as const, number: number + role.length },
        };
        const { id } = await seller.call(passengerApi.addPassenger, { body });
        orders.push(
          await seller.book({
            runId: g71(role === 'clerk' ? 14 : 15),
            passengers: [{ passengerId: id, seatClass: 'second' }],
          }),
        );
      }
      await startPayment(seller, orders[0]!.id, { provider: 'cash' });
      expect((await readOrder(seller, orders[0]!)).status).toBe('paid');
    },
  );
});
