import Papa from 'papaparse';
import {
  manifestApi,
  oversightApi,
  passengerApi,
  runApi,
  searchApi,
  staffApi,
  waitlistApi,
} from '#contracts';
import { addPassenger, residentId, signInAs, signUp } from './support/accounts.js';
import { g71, newBuyer, newBuyers, type Buyer } from './support/buyers.js';
import { eventually } from './support/eventually.js';
import {
  buy,
  readOrder,
  refund,
  untilRemaining,
  untilReturned,
  untilStatus,
} from './support/orders.js';
import { pay, pressPay, startPayment } from './support/payments.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead({
  replicas: { ticket: 2 },
  operator(file) {
    file.rules.rateLimits = { accountPerSecond: 1000 };
    file.quotas = [{ trains: ['G71'], seatClass: 'first', seats: 4, opensMinutesBefore: 60 }];
  },
});
let operator: Buyer;

const on = (day: number) => ({ params: { runId: g71(day) } });
const seat = (carriage: string, label: string) => ({ carriage, seat: label });
const occupancy = async (day: number, seatClass: string) =>
  (await operator.call(runApi.getOccupancy, on(day))).classes.find(
    (each) => each.seatClass === seatClass,
  )!;

/** Blocks every business seat, and has a buyer wait for one. */
async function blockAndWait(day: number) {
  const { places } = await occupancy(day, 'business');
  const seats = places.map((place) => seat(place.carriage, place.seat!));
  const block = await operator.call(runApi.blockSeats, { ...on(day), body: { seats } });
  await untilRemaining(operator, day, 'business', 0);
  const buyer = await newBuyer(railhead);
  const choices = [{ runId: g71(day), from: 'BXP', to: 'IOQ', seatClass: 'business' }];
  const request = await buyer.call(waitlistApi.joinWaitlist, {
    body: { passengerIds: buyer.passengerIds, choices },
  });
  await pay(buyer, request.id, 'waitlist');
  return { block, buyer, request };
}

beforeAll(async () => {
  operator = await signInAs(railhead, 'operator');
});

describe('watching runs', () => {
  test('the runs of a date are paged in order of departure, and found by number', async () => {
    const list = (query: object) =>
      operator.call(runApi.listRuns, { query: { date: '2030-06-05', ...query } });
    const { runs, total } = await list({ pageSize: 100 });
    const departures = runs.map(({ departsAt }) => departsAt);
    expect(departures).toEqual(departures.toSorted());
    expect(await list({ page: 2, pageSize: 3 })).toMatchObject({ runs: runs.slice(3, 6), total });
    expect((await list({ trainNumber: ' ｇ７１ ' })).runs).toMatchObject([
      { runId: g71(5), status: 'open', places: 1193, load: 0, from: { code: 'BXP' } },
    ]);
  });

  test('the picture tells sold, held and blocked stretches apart', async () => {
    const wish = { seats: [seat('01', '01A')], required: true };
    const trip = { runId: g71(6), seatClass: 'business', preferences: wish };
    await buy(await newBuyer(railhead), { ...trip, to: 'BMP' });
    await (await newBuyer(railhead)).book({ ...trip, from: 'BMP', to: 'SJP' });
    const body = { from: 'IZQ', seats: [seat('1', '1a')] };
    await operator.call(runApi.blockSeats, { ...on(6), body });

    const { places, takenPerLeg } = await occupancy(6, 'business');
    expect(places.filter(({ taken }) => taken.length > 0)).toEqual([
      {
        ...seat('01', '01A'),
        taken: [
          [0, 2, 'sold'],
          [2, 3, 'held'],
          [15, 17, 'blocked'],
        ],
      },
    ]);
    expect(takenPerLeg.join('')).toBe('11100000000000011');
    const { run } = await operator.call(runApi.getOccupancy, on(6));
    expect(run.load).toBeCloseTo(5 / (1193 * 17), 10);
    expect((await occupancy(6, 'first')).quotas).toMatchObject([
      { places: [144, 145, 146, 147], opensAt: '2030-06-06T06:40:00+08:00' },
    ]);
  });

  test('only an operator changes a run, and only one that exists', async () => {
    const [conductor, passenger] = [
      await signInAs(railhead, 'conductor'),
      await newBuyer(railhead),
    ];
    expect(await conductor.outcome(runApi.cancelRun, on(6))).toBe('forbidden');
    expect(await passenger.outcome(runApi.getOccupancy, on(6))).toBe('forbidden');
    expect(await passenger.outcome(manifestApi.getManifest, on(6))).toBe('forbidden');
    expect(await passenger.outcome(oversightApi.listActions, { query: {} })).toBe('forbidden');
    expect(await operator.outcome(runApi.cancelRun, { params: { runId: 'X1' } })).toBe('not_found');
  });

  test('the manifest has each ticket and its status, and is safe in a spreadsheet', async () => {
    const buyer = await signUp(railhead);
    const document = residentId();
    const { id } = await addPassenger(buyer, document);
    const body = { realName: '=1+1', document };
    await buyer.call(passengerApi.editPassenger, { params: { id }, body });
    const order = await buy(buyer, { runId: g71(7), party: 2 });
    await refund(buyer, order, order.tickets.slice(1));

    const conductor = await signInAs(railhead, 'conductor');
    const { tickets } = await conductor.call(manifestApi.getManifest, on(7));
    const now = (await readOrder(buyer, order)).tickets;
    expect(tickets).toHaveLength(2);
    for (const ticket of now) expect(tickets).toContainEqual({ ...ticket, orderId: order.id });

    const csv = await conductor.call(manifestApi.exportManifest, on(7));
    const lines = Papa.parse<any>(csv, { header: true, skipEmptyLines: true }).data;
    expect(lines.map(({ passenger, status }) => `${passenger} ${status}`).sort()).toEqual([
      "'=1+1 paid",
      'Test Owner refunded',
    ]);
    expect(csv).not.toContain(document.number);
  });
});

describe('blocks', () => {
  test('take all their seats or none, on their stretch alone', async () => {
    const block = (body: any) => operator.outcome(runApi.blockSeats, { ...on(8), body });
    const [a, f] = [seat('01', '02A'), seat('01', '02F')];
    expect(await block({ from: 'BXP', to: 'SJP', seats: [a, a] })).toBe('accepted');
    expect(await block({ seats: [f, a] })).toBe('seat_taken');
    expect(await block({ seats: [f, seat('99', '01A')] })).toBe('unknown_seat');
    expect(await block({ from: 'SJP', to: 'BXP', seats: [f] })).toBe('invalid_trip');
    expect((await operator.call(runApi.listBlocks, on(8))).blocks).toMatchObject([
      { from: { code: 'BXP' }, to: { code: 'SJP' }, seats: [{ ...a, seatClass: 'business' }] },
    ]);

    const buyer = await newBuyer(railhead);
    const trip = {
      runId: g71(8),
      seatClass: 'business',
      preferences: { seats: [a], required: true },
    };
    expect(await buyer.tryBook(trip)).toBe('wish_unavailable');
    const order = await buyer.book({ ...trip, from: 'SJP' });
    const params = { runId: g71(8), id: order.id };
    expect(await operator.outcome(runApi.unblockSeats, { params })).toBe('not_found');
  });

  test('give their seats to the waitlist, once', async () => {
    const { block, buyer, request } = await blockAndWait(9);
    const unblock = () =>
      operator.outcome(runApi.unblockSeats, { params: { runId: g71(9), id: block.id } });
    expect((await Promise.all([unblock(), unblock()])).sort()).toEqual(['accepted', 'not_found']);
    await untilStatus(buyer, request, 'paid');
    await untilRemaining(operator, 9, 'business', 21);
  });
});

describe('stopping sales', () => {
  test('a suspended run sells nothing until it is opened again', async () => {
    const buyer = await newBuyer(railhead);
    await operator.call(runApi.setSales, { ...on(10), body: { status: 'suspended' } });
    expect(await buyer.tryBook()).toBe('sales_suspended');
    await operator.call(runApi.setSales, { ...on(10), body: { status: 'open' } });
    await eventually(() => buyer.book());
  });

  test('cancelling refunds in full, closes unpaid orders and ends the wait, for good', async () => {
    const [payer, idler] = await newBuyers(railhead, 2, 2);
    const paid = await buy(payer!, { runId: g71(11), party: 2 });
    const unpaid = await idler!.book({ runId: g71(11) });
    const { buyer, request } = await blockAndWait(11);

    expect((await operator.call(runApi.cancelRun, on(11))).status).toBe('cancelled');
    await operator.call(runApi.cancelRun, on(11));
    expect(await untilReturned(payer!, paid, paid.total)).toMatchObject([{ fee: 0 }]);
    await untilStatus(idler!, unpaid, 'cancelled');
    await untilReturned(buyer, request, request.prepayment);
    expect(await payer!.tryBook({ runId: g71(11) })).toBe('run_cancelled');
    const reopening = { ...on(11), body: { status: 'open' as const } };
    expect(await operator.outcome(runApi.setSales, reopening)).toBe('run_cancelled');
    expect((await payer!.call(searchApi.getRun, on(11))).status).toBe('cancelled');
  });

  test('sales and payments that race a cancellation leave no live ticket', async () => {
    const buyers = await newBuyers(railhead, 240);
    const booked: [Buyer, any][] = [];
    const refusals = new Set<string>();
    let cancelled: Promise<unknown> | undefined;
    const keepBuying = async () => {
      for (let buyer; (buyer = buyers.pop());) {
        try {
          const order = await buyer.book({ runId: g71(12) });
          if (booked.push([buyer, order]) === 40)
            cancelled = operator.call(runApi.cancelRun, on(12));
          if (booked.length % 2) await pressPay(buyer, await startPayment(buyer, order.id));
        } catch (error) {
          refusals.add(/"code":"(\w+)"/.exec(String(error))?.[1] ?? String(error));
        }
      }
    };
    await Promise.all(Array.from({ length: 16 }, keepBuying));
    await cancelled;

    refusals.delete('order_not_unpaid');
    expect([...refusals]).toEqual(['run_cancelled']);
    for (const [buyer, order] of booked) {
      await eventually(async () =>
        expect((await readOrder(buyer, order)).status).toMatch(/cancelled|refunded/),
      );
    }
    await eventually(async () =>
      expect((await operator.call(runApi.getOccupancy, on(12))).run.load).toBe(0),
    );
  });
});

describe('oversight', () => {
  test("every service's staff writes are logged, without secrets, and no passenger's", async () => {
    const staff = await operator.call(staffApi.createStaff, {
      body: { username: 'testclerk', role: 'clerk' },
    });
    const client = await operator.call(staffApi.registerClient, {
      body: { name: 'Test app', channel: 'mobile' },
    });
    const clerk = await signInAs(railhead, 'clerk');
    const document = residentId();
    await addPassenger(clerk, document);
    const order = await clerk.book({ runId: g71(13) });
    await startPayment(clerk, order.id, { provider: 'cash' });
    await refund(clerk, order);
    await buy(await newBuyer(railhead), { runId: g71(13) });
    await operator.outcome(runApi.setSales, { ...on(11), body: { status: 'suspended' } });

    const actions = await eventually(async () => {
      const log = await operator.call(oversightApi.listActions, { query: { pageSize: 6 } });
      expect(log.actions.map((each) => `${each.username} ${each.action} ${each.outcome}`)).toEqual([
        'operator setSales run_cancelled',
        'clerk refundTickets done',
        'clerk payOrder done',
        'clerk addPassenger done',
        'operator registerClient done',
        'operator createStaff done',
      ]);
      return log.actions;
    });
    expect(actions[0]).toMatchObject({
      path: `/api/v1/operator/runs/${g71(11)}/sales`,
      details: { status: 'suspended' },
    });
    expect(actions[5]!.details).toEqual({ id: staff.id, username: 'testclerk', role: 'clerk' });
    for (const secret of [staff.password, client.key, document.number])
      expect(JSON.stringify(actions)).not.toContain(secret);
    const query = { accountId: clerk.accountId };
    expect((await operator.call(oversightApi.listActions, { query })).total).toBe(3);
  });

  test('the staff command is logged too', async () => {
    await railhead.command('staff', 'add', 'testagent', '--role', 'agent');
    await railhead.command('staff', 'reset', 'testagent');
    const byCommand = { username: '', outcome: 'done', details: { username: 'testagent' } };
    await eventually(async () => {
      const { actions } = await operator.call(oversightApi.listActions, { query: { pageSize: 2 } });
      expect(actions).toMatchObject([
        { ...byCommand, action: 'resetStaff' },
        { ...byCommand, action: 'createStaff' },
      ]);
    });
  });

  test('a write keeps its record through a crash', async () => {
    await operator.call(runApi.cancelRun, on(14));
    await railhead.crashAndRestart();
    await eventually(async () => {
      const { actions } = await operator.call(oversightApi.listActions, { query: { pageSize: 1 } });
      expect(actions[0]).toMatchObject({ path: expect.stringContaining(g71(14)), outcome: 'done' });
    }, 90_000);
  });

  test('every service answers for its dead letters', async () => {
    expect(await operator.call(oversightApi.listAllDeadLetters)).toEqual({
      deadLetters: [],
      unreachable: [],
    });
  });
});
