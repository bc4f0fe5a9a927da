import { Redis } from 'ioredis';
import { bookingApi, CALLER_HEADER, encodeCall, INTERNAL_KEY_HEADER } from '#contracts';
import { importApi, runApi, type CallArguments, type Endpoint } from '#contracts';
import { packFeed } from '#feed';
import { addPassenger, residentId } from '../support/accounts.js';
import { g71, newBuyers, type Buyer, type Trip } from '../support/buyers.js';
import { Client } from '../support/client.js';
import { runSql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { smallOperatorFile, writeFeed } from '../support/feeds.js';
import { useRailhead } from '../support/railhead.js';

// The controls switch guards off, and so leave breaches behind.
const railhead = useRailhead({ replicas: { ticket: 2 }, auditAtEnd: false });
const ticketSql = (text: string) => runSql(railhead, 'ticket', text);

// Stalls the first write after each restart of the sequence, for as long as the gate is shut.
beforeAll(() =>
  ticketSql(`
    CREATE SEQUENCE writes START 2 MINVALUE 1;
    CREATE TABLE gate (shut boolean);
    CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF nextval('ticket.writes') = 1 THEN
        WHILE EXISTS (SELECT FROM ticket.gate) LOOP PERFORM pg_sleep(0.02); END LOOP;
      END IF;
      RETURN NULL;
    END $$;
    CREATE TRIGGER stall BEFORE INSERT ON pools FOR EACH STATEMENT EXECUTE FUNCTION stall()`),
);

const OPERATOR = { accountId: crypto.randomUUID(), role: 'operator', channel: 'station' };

async function callOn(
  replica: number,
  endpoint: Endpoint,
  input: CallArguments,
  caller = OPERATOR,
) {
  const call = encodeCall(endpoint, input);
  call.headers[INTERNAL_KEY_HEADER] = railhead.variables.RAILHEAD_INTERNAL_KEY!;
  call.headers[CALLER_HEADER] = JSON.stringify(caller);
  const client = new Client(railhead.urlsOf('ticket')[replica]!);
  return (await client.request(call.method, call.path, call)).body;
}

function orderOn(replica: number, buyer: Buyer, trip: Trip) {
  const input = { body: buyer.booking(trip), idempotencyKey: crypto.randomUUID() };
  const caller = { accountId: buyer.accountId, role: 'passenger', channel: 'web' };
  return callOn(replica, bookingApi.book, input, caller);
}

async function bookOn(replica: number, buyer: Buyer, trip: Trip) {
  const { code, tickets } = await orderOn(replica, buyer, trip);
  return code ?? `${tickets[0].seats[0].carriage} ${tickets[0].seats[0].seat}`;
}

/** The first replica decides, then stalls until the second has booked. Gives both outcomes. */
async function overtake(stalled: () => Promise<string>, overtaking: () => Promise<string>) {
  await ticketSql('INSERT INTO gate VALUES (true); ALTER SEQUENCE writes RESTART 1');
  const late = stalled();
  await eventually(async () =>
    expect(await ticketSql('SELECT is_called FROM writes')).toEqual([{ is_called: true }]),
  );
  const early = await overtaking().finally(() => ticketSql('DELETE FROM gate'));
  return { early, late: await late };
}

/** Two buyers want the same seat, on a run that has already sold one. */
async function raceForOneSeat(day: number) {
  const [first, one, other] = await newBuyers(railhead, 3);
  await first!.book({ runId: g71(day) });
  const trip = {
    runId: g71(day),
    preferences: { seats: [{ carriage: '10', seat: '05A' }], required: true },
  };
  const redis = new Redis(railhead.variables.RAILHEAD_REDIS_URL!);
  try {
    return await overtake(
      () => bookOn(0, one!, trip),
      async () => {
        const lock = `{${railhead.variables.RAILHEAD_NAMESPACE}:locks}:${g71(day)}:second`;
        expect(await redis.keys('*locks*')).toEqual([lock]);
        return bookOn(1, other!, trip);
      },
    );
  } finally {
    redis.disconnect();
  }
}

async function raceWithOneDocument(day: number) {
  const [first, one, other] = await newBuyers(railhead, 3);
  await first!.book({ runId: g71(day) });
  const document = residentId();
  for (const buyer of [one!, other!]) await addPassenger(buyer, document);
  return overtake(
    () => bookOn(0, one!, { runId: g71(day) }),
    () => bookOn(1, other!, { runId: g71(day), seatClass: 'first' }),
  );
}

async function raceWithOneAccount(day: number) {
  const [buyer] = await newBuyers(railhead, 1);
  return overtake(
    () => bookOn(0, buyer!, { runId: g71(day) }),
    () => bookOn(1, buyer!, { runId: g71(day + 1) }),
  );
}

/** Stores a run without an order, whose release could be the write that stalls. */
async function pin(params: { runId: string }) {
  for (const status of ['suspended', 'open'])
    await callOn(0, runApi.setSales, { params, body: { status } });
}

async function raceWithCancellation(day: number) {
  const [buyer] = await newBuyers(railhead, 1);
  const params = { runId: g71(day) };
  await pin(params);
  return overtake(
    () => bookOn(0, buyer!, params),
    async () => (await callOn(1, runApi.cancelRun, { params })).status,
  );
}

const A_SEAT = expect.stringMatching(/^\d\d \d\d[A-F]$/);

test('a holder paused past its lease cannot write, and decides again', async () => {
  const conflicts = await railhead.metric('ticket', 'write_conflicts_total');
  expect(await raceForOneSeat(4)).toEqual({ early: '10 05A', late: 'wish_unavailable' });
  expect(await railhead.metric('ticket', 'write_conflicts_total')).toBe(conflicts + 1);
});

test('two replicas cannot sell one document clashing trips', async () => {
  expect(await raceWithOneDocument(5)).toEqual({ early: A_SEAT, late: 'trip_conflict' });
});

test('two replicas cannot give one account two unpaid orders', async () => {
  expect(await raceWithOneAccount(6)).toEqual({ early: A_SEAT, late: 'unpaid_order_exists' });
});

test('a sale that was decided before a cancellation is not stored after it', async () => {
  expect(await raceWithCancellation(13)).toEqual({ early: 'cancelled', late: 'run_cancelled' });
});

test('without the version check, the exclusion constraint still refuses the double sale', async () => {
  await ticketSql('ALTER TABLE pools DISABLE TRIGGER fence');
  expect(await raceForOneSeat(8)).toEqual({ early: '10 05A', late: 'wish_unavailable' });
  expect((await railhead.command('audit')).exitCode).toBe(0);
});

test('control: without the guards each race is lost, and the audit says so', async () => {
  await ticketSql(`
    ALTER TABLE pools DISABLE TRIGGER fence;
    ALTER TABLE holds DROP CONSTRAINT one_sale_of_a_seat;
    ALTER TABLE claims DROP CONSTRAINT one_trip_at_a_time;
    DROP INDEX one_unpaid_order`);
  expect(await raceForOneSeat(9)).toEqual({ early: '10 05A', late: '10 05A' });
  expect(await raceWithOneDocument(10)).toEqual({ early: A_SEAT, late: A_SEAT });
  expect(await raceWithOneAccount(11)).toEqual({ early: A_SEAT, late: A_SEAT });

  const { exitCode, stdout } = await railhead.command('audit');
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/G71_20300609, class second: seat \d+ is sold twice/);
  expect(stdout).toMatch(/overlaps another trip of its passenger/);
  expect(stdout).toMatch(/has several unpaid orders/);
});

test('control: without the version check, a cancelled run sells a seat', async () => {
  expect(await raceWithCancellation(14)).toEqual({ early: 'cancelled', late: A_SEAT });
});

describe('a sale that an import overtakes', () => {
  const tripOn = (runId: string) => ({ runId, from: 'AAA', to: 'BBB', seatClass: 'coach' });

  /** Gives a function that imports one train through the second replica. */
  async function uploadTrain(number: string, currency: string) {
    const trains = { [number]: ['AAA 08:00', 'BBB 09:00'] };
    const feed = await packFeed(writeFeed(railhead, { timeZone: 'America/New_York', trains }));
    const file = Buffer.from(smallOperatorFile({ currency, documentTypes: undefined }));
    const params = { id: (await callOn(1, importApi.startImport, {})).id };
    await callOn(1, importApi.uploadFeed, { params, bytes: feed });
    await callOn(1, importApi.uploadOperatorFile, { params, bytes: file });
    return async () =>
      expect(await callOn(1, importApi.applyImport, { params })).toMatchObject({ changed: true });
  }

  /** Forgets earlier tickets, which would keep the currency from changing. */
  async function startWith(number: string) {
    await ticketSql('DELETE FROM claims');
    const apply = await uploadTrain(number, 'USD');
    await apply();
    await eventually(async () => {
      const { runs } = await callOn(0, runApi.listRuns, { query: { date: '2030-06-16' } });
      expect(runs).toMatchObject([{ trainNumber: number }]);
    });
    return newBuyers(railhead, 2);
  }

  async function raceWithRenumbering(number: string, date: string) {
    const [one, other] = await startWith(number);
    const apply = await uploadTrain(`${number}0`, 'USD');
    return overtake(
      () => bookOn(0, one!, tripOn(`${number}_${date}`)),
      async () => {
        await apply();
        return bookOn(1, other!, tripOn(`${number}0_${date}`));
      },
    );
  }

  /** The run is pinned already, so the sale is not its first write. */
  async function raceWithNewCurrency(number: string, date: string) {
    const [buyer] = await startWith(number);
    const params = { runId: `${number}_${date}` };
    await pin(params);
    const apply = await uploadTrain(number, 'EUR');
    return overtake(
      async () => (await orderOn(0, buyer!, tripOn(params.runId))).currency,
      () => apply().then(() => 'EUR'),
    );
  }

  test('cannot sell a seat again under the old id of its train', async () => {
    expect(await raceWithRenumbering('1', '20300605')).toEqual({
      early: A_SEAT,
      late: 'unknown_run',
    });
  });

  test('is priced again in the new currency', async () => {
    expect(await raceWithNewCurrency('2', '20300606')).toEqual({ early: 'EUR', late: 'EUR' });
  });

  test('control: does both without the catalog fences', async () => {
    await ticketSql(`
      ALTER TABLE pools DISABLE TRIGGER catalog_fence_on_first_write;
      ALTER TABLE pools DISABLE TRIGGER catalog_fence_on_going_back`);
    const { early, late } = await raceWithRenumbering('3', '20300607');
    expect([early, late]).toEqual([A_SEAT, early]);
    expect(await raceWithNewCurrency('4', '20300608')).toEqual({ early: 'EUR', late: 'USD' });
  });
});
