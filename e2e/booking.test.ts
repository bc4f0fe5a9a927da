import { bookingApi, DAY, MINUTE, orderApi, searchApi } from '#contracts';
import { g71, newBuyer, newBuyers } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import { cancelOrder } from './support/orders.js';
import { START, useRailhead } from './support/railhead.js';
import { shown } from './support/search.js';

const railhead = useRailhead();
afterEach(() => railhead.clock.set(START));

const search = (query: any) =>
  railhead.client().send(searchApi.searchTrains, { query: { date: '2030-06-10', ...query } });

describe('the timetable', () => {
  test.each(['北京西', 'beijingx', 'BJX', 'bxp'])('finds a station by %s', async (q) => {
    const { stations } = await railhead.client().call(searchApi.listStations, { query: { q } });
    expect(stations[0]).toMatchObject({ code: 'BXP', name: '北京西', city: '北京' });
  });

  test('lists cities by popularity and by initial', async () => {
    const cities = async (query: any) =>
      (await railhead.client().call(searchApi.listCities, { query })).cities;
    expect((await cities({ limit: 3 })).map(({ name }) => name)).toContain('北京');
    const spellings = (await cities({ initial: 'gh' })).map(({ pinyin }) => pinyin);
    expect(spellings).toEqual(expect.arrayContaining(['guangzhou', 'hangzhou']));
    expect(spellings).toEqual(spellings.filter((each) => /^[gh]/.test(each)).sort());
  });

  test("gives a run's stops with their dwell times", async () => {
    const { stops } = await railhead
      .client()
      .call(searchApi.getRun, { params: { runId: g71(10) } });
    expect(stops).toHaveLength(18);
    expect(stops[0]).toMatchObject({
      code: 'BXP',
      arrivesAt: null,
      departsAt: '2030-06-10T07:40:00+08:00',
    });
    expect(stops[7]).toMatchObject({ name: '郑州东', dwellMinutes: 8 });
    expect(await railhead.client().outcome(searchApi.getRun, { params: { runId: 'G71_1' } })).toBe(
      'not_found',
    );
  });
});

describe('search', () => {
  test('shows times, fares and seats for each class', async () => {
    const { body } = await search({ from: 'BXP', to: 'IOQ', date: '2030-06-04' });
    const train = body.trains.find(({ trainNumber }: any) => trainNumber === 'G71');
    expect(train).toMatchObject({
      runId: g71(4),
      durationMinutes: 613,
      daysOvernight: 0,
      sale: 'open',
    });
    expect(train.classes).toMatchObject([
      { seatClass: 'business', remaining: 22 },
      { seatClass: 'first', remaining: 148 },
      { seatClass: 'second', remaining: 1023, fare: 93_650 },
    ]);
  });

  test('widens a city to its stations, and lists what there is to filter by', async () => {
    const { trains, filters } = (await search({ from: '北京', to: '杭州' })).body;
    expect(filters.fromStations.map(({ code }: any) => code)).toEqual(
      expect.arrayContaining(['BJP', 'VNP']),
    );
    expect(filters.seatClasses).toEqual(expect.arrayContaining(['second', 'hard-sleeper']));
    expect(filters.types.length).toBeGreaterThan(1);
    expect(trains.find(({ trainNumber }: any) => trainNumber === 'Z281').daysOvernight).toBe(1);
  });

  test.each([
    [{ from: 'Atlantis', to: 'IOQ' }, 'unknown_station'],
    [{ from: 'BXP', to: 'BXP' }, 'invalid_trip'],
    [{ from: 'BXP', to: 'IOQ', date: '2030-06-02' }, 'date_past'],
    [{ from: 'BXP', to: 'IOQ', date: '2030-06-18' }, 'not_on_sale'],
    [{ from: 'BXP', to: 'IOQ', date: '2030-06-31' }, 'invalid_request'],
  ])('refuses %j as %s', async (query, code) => {
    expect((await search(query)).body.code).toBe(code);
  });

  test.each(['2030-6-9', '2030/06/09', '20300609', ' ２０３０年6月9日'])(
    'reads the date %s',
    async (date) => {
      expect((await search({ from: 'bxp', to: 'IOQ', date })).body.trains[0].departsAt).toMatch(
        /^2030-06-09/,
      );
    },
  );

  test('counts nothing before the release time', async () => {
    expect(await shown(railhead.client(), { runId: g71(17) })).toMatchObject({
      remaining: 0,
      waitlist: false,
    });
  });
});

describe('booking', () => {
  test('holds seats in several classes until the payment deadline', async () => {
    const buyer = await newBuyer(railhead, 2);
    const passengers = [
      { passengerId: buyer.passengerIds[0]!, seatClass: 'second' },
      { passengerId: buyer.passengerIds[1]!, seatClass: 'first' },
    ];
    const order = await buyer.book({ runId: g71(5), passengers });
    expect(order.tickets).toMatchObject([
      { seatClass: 'second', fare: 93_650 },
      { seatClass: 'first' },
    ]);
    expect(order.total).toBe(order.tickets[0]!.fare + order.tickets[1]!.fare);
    expect(Date.parse(order.expiresAt) - Date.parse(order.createdAt)).toBe(10 * MINUTE);
    expect(await buyer.call(orderApi.getOrder, { params: order })).toMatchObject(order);
    await eventually(async () =>
      expect((await shown(buyer, { runId: g71(5) })).remaining).toBe(1022),
    );
  });

  test('is all or nothing', async () => {
    const buyers = await newBuyers(railhead, 4, 9);
    const trip = { runId: g71(6), seatClass: 'business' };
    for (const buyer of buyers.slice(0, 3)) await buyer.book({ ...trip, party: 7 });
    const last = buyers[3]!;
    const passengers = last.passengerIds
      .slice(0, 3)
      .map((passengerId, index) => ({ passengerId, seatClass: index ? 'business' : 'second' }));
    expect(await last.tryBook({ ...trip, passengers })).toBe('sold_out');
    expect(await last.tryBook(trip)).toBe('accepted');
    await eventually(async () => expect((await shown(last, trip)).remaining).toBe(0));
    expect((await shown(last, { runId: g71(6) })).remaining).toBe(1023);
  });

  test('refuses what cannot be sold, naming the cause', async () => {
    const [buyer, other] = await newBuyers(railhead, 2);
    const own = buyer!.booking().passengers[0]!;
    const tooMany = Array.from({ length: 10 }, () => ({
      ...own,
      passengerId: crypto.randomUUID(),
    }));
    const cases: [any, string][] = [
      [{ runId: 'G0_20300610' }, 'unknown_run'],
      [{ runId: g71(17) }, 'not_on_sale'],
      [{ runId: g71(2) }, 'sales_closed'],
      [{ from: 'IOQ', to: 'BXP' }, 'invalid_trip'],
      [{ to: 'HZH' }, 'invalid_trip'],
      [{ seatClass: 'hard-sleeper' }, 'unknown_seat_class'],
      [{ seatClass: '__proto__' }, 'unknown_seat_class'],
      [{ passengers: [] }, 'invalid_request'],
      [{ passengers: [own, own] }, 'invalid_party'],
      [{ passengers: tooMany }, 'invalid_party'],
      [{ passengers: other!.booking().passengers }, 'unknown_passenger'],
    ];
    const outcomes = await Promise.all(cases.map(([trip]) => buyer!.tryBook(trip)));
    expect(outcomes).toEqual(cases.map(([, code]) => code));
  });

  test.each([
    ['2030-06-03T07:59:50+08:00', g71(17), 'not_on_sale'],
    ['2030-06-03T08:00:00+08:00', g71(17), 'accepted'],
    ['2030-06-03T07:14:50+08:00', g71(3), 'accepted'],
    ['2030-06-03T07:15:00+08:00', g71(3), 'sales_closed'],
  ])('at %s, %s is %s', async (now, runId, outcome) => {
    const buyer = await newBuyer(railhead);
    railhead.clock.set(now);
    expect(await buyer.tryBook({ runId })).toBe(outcome);
  });

  test('allows one unpaid order, however many are sent at once', async () => {
    const buyer = await newBuyer(railhead);
    const outcomes = await Promise.all(
      [7, 8, 9, 10].map((day) => buyer.tryBook({ runId: g71(day) })),
    );
    expect(outcomes.sort()).toEqual(['accepted', ...Array(3).fill('unpaid_order_exists')]);
  });

  test('stops an account after three cancellations, until midnight', async () => {
    railhead.clock.set('2030-06-03T23:50:00+08:00');
    const buyer = await newBuyer(railhead);
    for (let count = 0; count < 3; count++) await cancelOrder(buyer, await buyer.book());
    expect(await buyer.tryBook()).toBe('too_many_cancellations');
    railhead.clock.set('2030-06-04T00:00:00+08:00');
    expect(await buyer.tryBook()).toBe('accepted');
  });
});

describe('Idempotency-Key', () => {
  test('is required', async () => {
    const buyer = await newBuyer(railhead);
    const answer = await buyer.request('POST', '/api/v1/orders', {
      body: JSON.stringify(buyer.booking()),
    });
    expect(answer).toMatchObject({ status: 400, body: { code: 'idempotency_key_missing' } });
  });

  test('replays the order, quoted or not, even when sales have closed', async () => {
    railhead.clock.set(Date.parse('2030-06-10T07:00:00+08:00') - DAY / 4);
    const buyer = await newBuyer(railhead);
    const body = buyer.booking();
    const order = await buyer.call(bookingApi.book, { body, idempotencyKey: 'one' });
    railhead.clock.set('2030-06-10T07:30:00+08:00');
    const again = await buyer.request('POST', '/api/v1/orders', {
      headers: { 'idempotency-key': 'one' },
      body: JSON.stringify(body, null, 2),
    });
    expect(again).toMatchObject({ status: 201, body: order });
  });

  test("gives the last seat's winner their order again", async () => {
    const buyers = await newBuyers(railhead, 4, 7);
    const trip = { runId: g71(11), seatClass: 'business' };
    for (const buyer of buyers.slice(1)) await buyer.book({ ...trip, party: 7 });
    const attempt = { body: buyers[0]!.booking(trip), idempotencyKey: 'last' };
    const order = await buyers[0]!.call(bookingApi.book, attempt);
    expect(await buyers[0]!.call(bookingApi.book, attempt)).toEqual(order);
  });

  test("refuses another request under a used key, but not another account's", async () => {
    const [one, other] = await newBuyers(railhead, 2);
    const send = (buyer: any, day: number) =>
      buyer.send(bookingApi.book, {
        body: buyer.booking({ runId: g71(day) }),
        idempotencyKey: 'same',
      });
    expect((await send(one, 12)).status).toBe(201);
    expect(await send(one, 13)).toMatchObject({
      status: 422,
      body: { code: 'idempotency_key_reused' },
    });
    expect((await send(other, 13)).status).toBe(201);
  });

  test('makes one order of a burst of copies', async () => {
    const buyer = await newBuyer(railhead);
    const attempt = { body: buyer.booking(), idempotencyKey: 'burst' };
    const answers = await Promise.all(
      Array.from({ length: 10 }, () => buyer.send(bookingApi.book, attempt)),
    );
    const results = new Set(answers.map(({ body }) => body.id ?? body.code));
    results.delete('idempotency_key_in_use');
    expect([...results]).toEqual([(await buyer.call(bookingApi.book, attempt)).id]);
  });
});
