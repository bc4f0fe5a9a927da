import { Redis } from 'ioredis';
import { bookingApi, CALLER_HEADER, encodeCall, INTERNAL_KEY_HEADER } from '#contracts';
import { addPassenger, residentId } from '../support/accounts.js';
import { g71, newBuyers, type Buyer, type Trip } from '../support/buyers.js';
import { Client } from '../support/client.js';
import { runSql } from '../support/database.js';
import { eventually } from '../support/eventually.js';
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

async function bookOn(replica: number, buyer: Buyer, trip: Trip) {
  const call = encodeCall(bookingApi.book, {
    body: buyer.booking(trip),
    idempotencyKey: crypto.randomUUID(),
  });
  call.headers[INTERNAL_KEY_HEADER] = railhead.variables.RAILHEAD_INTERNAL_KEY!;
  call.headers[CALLER_HEADER] = JSON.stringify({
    accountId: buyer.accountId,
    role: 'passenger',
    channel: 'web',
  });
  const { body } = await new Client(railhead.urlsOf('ticket')[replica]!).request(
    'POST',
    call.path,
    call,
  );
  return body.code ?? `${body.tickets[0].seats[0].carriage} ${body.tickets[0].seats[0].seat}`;
}

/** The first replica decides, then stalls until the second has booked. Gives both outcomes. */
async function overtake(stalled: () => Promise<string>, overtaking: () => Promise<string>) {
  await ticketSql('INSERT INTO gate VALUES (true); ALTER SEQUENCE writes RESTART 1');
  const late = stalled();
  await eventually(async () =>
    expect(await ticketSql('SELECT is_called FROM writes')).toEqual([{ is_called: true }]),
  );
  const early = await overtaking();
  await ticketSql('DELETE FROM gate');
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
        expect(await redis.keys('*locks*')).toEqual([`{railhead:locks}:${g71(day)}:second`]);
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
