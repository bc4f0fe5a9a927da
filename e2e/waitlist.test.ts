import { HOUR, MINUTE, noticeApi, runApi, searchApi, waitlistApi } from '#contracts';
import { signInAs } from './support/accounts.js';
import { g71, newBuyer, newBuyers, type Buyer } from './support/buyers.js';
import { atOnce } from './support/crowd.js';
import { eventually } from './support/eventually.js';
import { buy, byId, cancelOrder, readOrder, refund, untilReturned } from './support/orders.js';
import { pay, pressPay, startPayment } from './support/payments.js';
import { START, useRailhead } from './support/railhead.js';
import { shown } from './support/search.js';
import { between, shrinkG71 } from './support/small-train.js';

const railhead = useRailhead({
  replicas: { ticket: 2 },
  operator: (file) => {
    shrinkG71(file);
    file.rules.selling.presaleDays = 28;
    file.quotas = [
      {
        trains: ['G1'],
        seatClass: 'business',
        seats: 22,
        channels: ['station'],
        opensMinutesBefore: 120,
      },
    ];
  },
});
afterEach(() => railhead.clock.set(START));

const choice = (day: number, seatClass = 'business') => ({
  runId: g71(day),
  ...between(0, 17),
  seatClass,
});
const application = (buyer: Buyer, choices: any[], rest = {}) => ({
  body: { passengerIds: buyer.passengerIds, choices, ...rest },
});
const apply = (buyer: Buyer, choices: any[], rest = {}) =>
  buyer.call(waitlistApi.joinWaitlist, application(buyer, choices, rest));
const read = (buyer: Buyer, request: { id: string }) =>
  buyer.call(waitlistApi.getWaitlistRequest, byId(request));

async function waiter(choices: any[], party = 1, rest = {}) {
  const buyer = await newBuyer(railhead, party);
  const request = await apply(buyer, choices, rest);
  await pay(buyer, request.id, 'waitlist');
  return { buyer, request, read: () => read(buyer, request) };
}

/** Buys all of a class, and answers with how to give one ticket back. */
async function sellOut(day: number, seatClass = 'business') {
  const party = seatClass === 'business' ? 1 : 2;
  const owner = await newBuyer(railhead, party);
  const order = await buy(owner, { runId: g71(day), seatClass, party });
  return (ticket = 0) => refund(owner, order, [order.tickets[ticket]!]);
}

test('the waitlist is open only where a class is sold out', async () => {
  const buyer = await newBuyer(railhead);
  expect(await buyer.outcome(waitlistApi.joinWaitlist, application(buyer, [choice(5)]))).toBe(
    'seats_available',
  );
  await sellOut(5);
  await eventually(async () =>
    expect(await shown(buyer, choice(5))).toMatchObject({ remaining: 0, waitlist: true }),
  );
  expect((await shown(buyer, choice(5, 'first'))).waitlist).toBe(false);
});

test('places follow payment, not application, and move up on withdrawal', async () => {
  await sellOut(6);
  const slow = await newBuyer(railhead);
  const request = await apply(slow, [choice(6)]);
  expect(request).toMatchObject({ status: 'unpaid', choices: [{ place: null }] });
  const quick = await waiter([choice(6)]);
  await pay(slow, request.id, 'waitlist');
  expect((await read(slow, request)).choices[0]!.place).toBe(2);
  expect(await slow.outcome(waitlistApi.withdrawWaitlistRequest, byId(quick.request))).toBe(
    'not_found',
  );

  await quick.buyer.call(waitlistApi.withdrawWaitlistRequest, byId(quick.request));
  expect((await read(slow, request)).choices[0]!.place).toBe(1);
  await untilReturned(quick.buyer, quick.request, quick.request.prepayment);
});

test('under a flood of public buyers, a refunded seat goes to the first request that fits, once', async () => {
  const giveBack = await sellOut(7, 'first');
  const pair = await waiter([choice(7, 'first')], 2);
  const first = await waiter([choice(7, 'first')]);
  const second = await waiter([choice(7, 'first')]);
  const crowd = await newBuyers(railhead, 1500);

  let refunded: Promise<unknown> | undefined;
  const outcomes = await atOnce(crowd, (buyer, index) => {
    if (index === 300) refunded = giveBack();
    return buyer.tryBook(choice(7, 'first'));
  });
  await refunded;

  expect(new Set(outcomes)).toEqual(new Set(['sold_out']));
  expect(await first.read()).toMatchObject({ status: 'served', orderId: first.request.id });
  expect(await readOrder(first.buyer, first.request)).toMatchObject({
    status: 'paid',
    tickets: [{ status: 'paid' }],
  });
  expect(await pair.read()).toMatchObject({ status: 'waiting', choices: [{ place: 1 }] });
  expect(await second.read()).toMatchObject({ status: 'waiting', choices: [{ place: 2 }] });
});

test('control: with nobody in line, the same flood takes the seat', async () => {
  const giveBack = await sellOut(8, 'first');
  await giveBack();
  const outcomes = await atOnce(await newBuyers(railhead, 50), (buyer) =>
    buyer.tryBook(choice(8, 'first')),
  );
  expect(outcomes.filter((outcome) => outcome === 'accepted')).toHaveLength(1);
});

test('two choices freed at once serve a request once, and the difference comes back', async () => {
  const giveBacks = [await sellOut(9, 'first'), await sellOut(10, 'first')];
  await sellOut(9);
  const { buyer, request } = await waiter([choice(9), choice(9, 'first'), choice(10, 'first')]);
  expect(request.prepayment).toBe((await shown(buyer, choice(9))).fare);

  await Promise.all(giveBacks.map((giveBack) => giveBack()));

  const order = await readOrder(buyer, request);
  expect(order.tickets).toMatchObject([{ seatClass: 'first' }]);
  await untilReturned(buyer, request, request.prepayment - order.total);
  await eventually(async () => {
    const left = await Promise.all(
      [9, 10].map(async (day) => (await shown(buyer, choice(day, 'first'))).remaining),
    );
    expect(left.sort()).toEqual([0, 1]);
    const { notices } = await buyer.call(noticeApi.listNotices, { query: {} });
    expect(notices.map(({ facts }) => facts.kind)).toContain('waitlist-served');
  });
});

test('seats freed together go to the head of a line that takes several reads', async () => {
  const operator = await signInAs(railhead, 'operator');
  const params = { runId: g71(20) };
  const seats = ['03', '04'].flatMap((carriage) =>
    Array.from({ length: 90 }, (_, index) => ({
      carriage,
      seat: String(1 + (index % 18)).padStart(2, '0') + 'ABCDF'[Math.floor(index / 18)],
    })),
  );
  const block = (start: number, end?: number) =>
    operator.call(runApi.blockSeats, { params, body: { seats: seats.slice(start, end) } });
  const [freed] = [await block(0, 30), await block(30, 105), await block(105)];
  const waiters = await Promise.all(
    Array.from({ length: 36 }, (_, index) =>
      waiter([{ ...choice(20, 'second'), ...between(index % 3, 17) }]),
    ),
  );
  const readAll = () => Promise.all(waiters.map((each) => each.read()));
  const places = (await readAll()).map(({ choices }) => choices[0]!.place!);
  await operator.call(runApi.unblockSeats, { params: { ...params, id: freed.id } });
  expect((await readAll()).map(({ status }) => status)).toEqual(
    places.map((place) => (place <= 30 ? 'served' : 'waiting')),
  );
});

test('a seat freed before the prepayment arrives is given when it does', async () => {
  const owner = await newBuyer(railhead);
  const order = await owner.book(choice(11));
  const buyer = await newBuyer(railhead);
  const request = await apply(buyer, [choice(11)]);
  await cancelOrder(owner, order);
  await pay(buyer, request.id, 'waitlist');
  expect((await read(buyer, request)).status).toBe('served');
});

test('a request lapses at its deadline, across a crash, with everything returned', async () => {
  await sellOut(12);
  const { buyer, request } = await waiter([choice(12)], 1, {
    deadline: '2030-06-03T09:00:00+08:00',
  });
  await railhead.crashAndRestart(() => railhead.clock.set('2030-06-03T09:00:00+08:00'));
  await untilReturned(buyer, request, request.prepayment);
  expect((await read(buyer, request)).status).toBe('lapsed');
});

test('a second prepayment is returned, and an unpaid request lapses', async () => {
  await sellOut(13);
  const buyer = await newBuyer(railhead);
  const [paid, unpaid] = [await apply(buyer, [choice(13)]), await apply(buyer, [choice(13)])];
  const payments = [
    await startPayment(buyer, paid.id, { purpose: 'waitlist' }),
    await startPayment(buyer, paid.id, { purpose: 'waitlist' }),
  ];
  await Promise.all(payments.map((payment) => pressPay(buyer, payment)));
  await untilReturned(buyer, paid, paid.prepayment);
  railhead.clock.advance(10 * MINUTE);
  await eventually(async () => expect((await read(buyer, unpaid)).status).toBe('lapsed'));
  expect((await read(buyer, paid)).status).toBe('waiting');
});

test('seats that a quota lets go reach the line first', async () => {
  const trip = { runId: 'G1_20300604', from: 'VNP', to: 'AOH', seatClass: 'business' };
  const { stops } = await railhead.client().call(searchApi.getRun, { params: trip });
  const opensAt = Date.parse(stops[0]!.departsAt!) - 2 * HOUR;
  railhead.clock.set(opensAt - HOUR);
  const waiting = await waiter([trip]);
  const crowd = await newBuyers(railhead, 30);
  railhead.clock.set(opensAt);
  const outcomes = await atOnce(crowd, (buyer) => buyer.tryBook(trip));
  expect(outcomes.filter((outcome) => outcome === 'accepted')).toHaveLength(21);
  expect((await waiting.read()).status).toBe('served');
});

test('a cancelled run is dropped from each request, and ends one that has no other choice', async () => {
  await Promise.all([sellOut(14), sellOut(15)]);
  const [only, either] = [await waiter([choice(14)]), await waiter([choice(14), choice(15)])];
  const operator = await signInAs(railhead, 'operator');
  await operator.call(runApi.cancelRun, { params: choice(14) });
  await untilReturned(only.buyer, only.request, only.request.prepayment);
  expect((await only.read()).status).toBe('lapsed');
  expect(await either.read()).toMatchObject({
    status: 'waiting',
    choices: [{ runId: g71(15), place: 1 }],
  });
});

test('keeps to its limits, and replays a repeated application', async () => {
  const days = [20, 21, 22, 23];
  await Promise.all(days.map((day) => sellOut(day)));
  const buyer = await newBuyer(railhead);
  const outcome = (choices: any[], rest = {}) =>
    buyer.outcome(waitlistApi.joinWaitlist, application(buyer, choices, rest));
  expect(await outcome(days.map((day) => choice(day)))).toBe('invalid_waitlist_request');
  expect(await outcome([choice(20)], { deadline: '2030-06-20T07:21:00+08:00' })).toBe(
    'invalid_waitlist_request',
  );

  const repeated = { ...application(buyer, [choice(20)]), idempotencyKey: 'once' };
  expect(await buyer.call(waitlistApi.joinWaitlist, repeated)).toEqual(
    await buyer.call(waitlistApi.joinWaitlist, repeated),
  );
  const outcomes = await Promise.all(Array.from({ length: 7 }, () => outcome([choice(20)])));
  expect(outcomes.sort()).toEqual([
    ...Array(5).fill('accepted'),
    ...Array(2).fill('too_many_waitlist_requests'),
  ]);
  expect((await buyer.call(waitlistApi.listWaitlistRequests, { query: {} })).total).toBe(6);
});
