import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { HOUR, MOVEMENTS_IN_A_PART, type RefundRequested } from '#contracts';
import { EmbeddedDatabase, Log, migrate, newId, openDatabase, Outbox, sql } from '#platform';
import { violatedConstraint, type Clock, type Database, type Sql } from '#platform';
import { AuditController } from './audit/audit.controller.js';
import { payService } from './index.js';
import { ledgerCsv } from './ledger/ledger-csv.js';
import { LedgerParts } from './ledger/ledger-parts.js';
import { LedgerReports } from './ledger/ledger-reports.js';
import { Settlement } from './payments/settlement.js';
import { RefundBook } from './refunds/refund-book.js';

const folder = mkdtempSync(join(tmpdir(), 'railhead-pay-'));
let now = Date.parse('2030-06-03T00:00Z');
const clock: Clock = { now: () => now, date: () => new Date(now) };
// With no relay, events stay in the outbox to be counted.
const outbox = new Outbox('pay', { offer: () => undefined } as never, clock);
let embedded: EmbeddedDatabase;
let database: Database;
let book: RefundBook;

beforeAll(async () => {
  embedded = await EmbeddedDatabase.open(folder, new Log('test', 'silent'));
  await migrate(payService, embedded.connection);
  database = await openDatabase(payService, embedded.connection, false);
  book = new RefundBook(database, outbox, clock);
});
beforeEach(() => database.query(sql`TRUNCATE pay.payments, pay.refunds, pay.ledger, pay.outbox`));
afterAll(async () => {
  await database.close();
  await embedded.close();
  rmSync(folder, { recursive: true });
});

async function pendingPayment(description = 'G71') {
  const id = newId();
  await database.query(sql`
    INSERT INTO pay.payments (id, purpose, subject_id, order_id, account_id, payer_id, amount,
      currency, description, provider, created_at, expires_at, next_check_at)
    VALUES (${id}, 'order', ${id}, ${id}, ${id}, ${id}, 10000,
      'CNY', ${description}, 'sandbox', ${clock.date()}, ${clock.date()}, ${clock.date()})`);
  return id;
}

/** Each call is a replica of its own. */
function settle(paymentId: string, through = database) {
  const report = { paymentId, state: 'paid', amount: 10_000, currency: 'CNY' } as const;
  return new Settlement(through, outbox, clock).settle('sandbox', report);
}

async function receivedPayment(description?: string) {
  return (await settle(await pendingPayment(description))).id;
}

function refund(paymentId: string, amount: number, fee = 0): RefundRequested {
  return { id: newId(), paymentId, amount, fee, reason: 'ticket-refunded' };
}

async function counts() {
  const [found] = await database.query(sql`
    SELECT (SELECT count(*)::int FROM pay.ledger) AS movements, count(*)::int AS events
    FROM pay.outbox`);
  return found;
}

async function breaches() {
  return (await new AuditController(database).invariants()).breaches;
}

describe('the same notification at 20 replicas at once', () => {
  async function race() {
    const id = await pendingPayment();
    // No replica hears an answer until all have read the payment as pending.
    let reads = 0;
    let release: () => void;
    const allHaveRead = new Promise<void>((resolve) => (release = resolve));
    const query = async (statement: Sql) => {
      const rows = await database.query(statement);
      if (++reads === 20) release();
      await allHaveRead;
      return rows;
    };
    await Promise.all(Array.from({ length: 20 }, () => settle(id, { query } as Database)));
    return counts();
  }

  it('makes one transition', async () => {
    expect(await race()).toEqual({ movements: 1, events: 1 });
    expect(await breaches()).toEqual([]);
  });

  it("makes 20 without the ledger's guard, which the audit sees", async () => {
    await database.query(sql`DROP INDEX pay.one_sale_for_a_payment`);
    try {
      expect(await race()).toEqual({ movements: 20, events: 20 });
      expect(await breaches()).toEqual([expect.stringContaining('has sales of 200000')]);
    } finally {
      await database.query(sql`TRUNCATE pay.ledger`);
      await database.query(
        sql`CREATE UNIQUE INDEX one_sale_for_a_payment ON pay.ledger (payment_id) WHERE kind = 'sale'`,
      );
    }
  });
});

describe('refunds', () => {
  const refusalOf = (request: RefundRequested) => book.record([request]).catch(violatedConstraint);

  it('are recorded and paid once, however often they are asked for', async () => {
    const request = refund(await receivedPayment(), 8000, 2000);
    await Promise.all([book.record([request, request]), book.record([request])]);
    const paid = await Promise.all([book.markPaid([request.id]), book.markPaid([request.id])]);
    expect(paid).toEqual([1, 0]);
    expect(await counts()).toEqual({ movements: 4, events: 2 });
    expect(await breaches()).toEqual([]);
  });

  it('never exceed what was received', async () => {
    const id = await receivedPayment();
    await book.record([refund(id, 3333), refund(id, 6667)]);
    expect(await refusalOf(refund(id, 1))).toBe('refunds_within_payment');
    expect(await refusalOf(refund(await pendingPayment(), 1))).toBe('refunds_within_payment');
    expect(await refusalOf(refund(newId(), 1))).toBe('refund_of_known_payment');
    expect(await breaches()).toEqual([]);
  });

  it('need no payout when the fee takes everything', async () => {
    const request = refund(await receivedPayment(), 0, 10_000);
    await book.record([request]);
    expect(await book.markPaid([request.id])).toBe(0);
    expect(await breaches()).toEqual([]);
  });

  it('fail the audit when the books are tampered with', async () => {
    await book.record([refund(await receivedPayment(), 500)]);
    await database.query(sql`UPDATE pay.refunds SET amount = 400`);
    expect(await breaches()).toEqual([
      expect.stringContaining('has returned 500, but its refunds come to 400'),
      expect.stringContaining('does not match its ledger entries'),
    ]);
  });
});

describe('ledger reports', () => {
  const period = { from: '2030-11-02', to: '2030-11-04', zone: 'America/New_York' };

  it("cuts days at the operator's midnight, across a change of the clocks", async () => {
    now = Date.parse('2030-11-03T23:59:59-05:00');
    const id = await receivedPayment();
    now += 1000;
    await book.record([refund(id, 9500, 500)]);
    expect((await new LedgerReports(database).dailyTotals(period)).days).toEqual([
      { date: '2030-11-03', currency: 'CNY', sales: 10_000, refunds: 0, fees: 0, net: 10_000 },
      { date: '2030-11-04', currency: 'CNY', sales: 0, refunds: 9500, fees: 500, net: -9500 },
    ]);
  });

  it('takes a fee that is given back out of the fees', async () => {
    now = Date.parse('2030-11-03T12:00Z');
    const id = await receivedPayment();
    await book.record([refund(id, 9500, 500), refund(id, 500, -500)]);
    expect((await new LedgerReports(database).dailyTotals(period)).days).toMatchObject([
      { sales: 10_000, refunds: 10_000, fees: 0, net: 0 },
    ]);
    expect(await breaches()).toEqual([]);
  });

  it.each(['=1+1', '+1', '-1', '@A1', ' =1', '＝1', '=1\n+1'])(
    'exports %j as text',
    async (text) => {
      now = Date.parse('2030-11-03T12:00Z');
      await receivedPayment(text);
      const csv = await ledgerCsv(
        await new LedgerParts(database, clock).movements(period, 1),
        period.zone,
      );
      expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toMatchObject([
        { account: 'provider:sandbox', debit: '100.00', credit: '', description: `'${text}` },
        { account: 'sales', debit: '', credit: '100.00', time: '2030-11-03T07:00:00-05:00' },
      ]);
    },
  );

  it('exports a long ledger in parts, with each movement in one', async () => {
    now = Date.parse('2030-11-03T12:00Z');
    const id = await receivedPayment();
    await book.record(Array.from({ length: MOVEMENTS_IN_A_PART / 2 }, () => refund(id, 1, 1)));
    const ledger = new LedgerParts(database, clock);
    const parts = [await ledger.movements(period, 1), await ledger.movements(period, 2)];
    expect((await ledgerCsv(parts[0]!, period.zone)).trim().split('\r\n')).toHaveLength(
      2 * MOVEMENTS_IN_A_PART + 1,
    );
    expect(await ledger.count(period)).toBe(2);
    expect((await new LedgerReports(database).dailyTotals(period)).parts).toBe(2);
    expect(await ledger.movements(period, 3)).toEqual([]);
    expect(parts.map(({ length }) => length)).toEqual([MOVEMENTS_IN_A_PART, 1]);
    expect(new Set(parts.flat().map(({ number }) => number)).size).toBe(MOVEMENTS_IN_A_PART + 1);
  });

  it('counts on from a part that it has served, once no movement can come before it', async () => {
    now = Date.parse('2030-11-03T12:00Z');
    const id = await receivedPayment();
    const enter = (count: number, at: number) =>
      database.query(sql`
        INSERT INTO pay.ledger (at, kind, debit, credit, amount, currency, payment_id)
        SELECT ${new Date(at)}, 'fee', 'sales', 'fees', 1, 'CNY', ${id}
        FROM generate_series(1, ${count}::int)`);
    await enter(MOVEMENTS_IN_A_PART, now);
    const ledger = new LedgerParts(database, clock);
    expect(await ledger.movements(period, 2)).toHaveLength(1);
    await enter(1, now - 1);
    now += HOUR;
    expect(await ledger.movements(period, 2)).toHaveLength(2);

    await enter(MOVEMENTS_IN_A_PART, now);
    const last = await new LedgerParts(database, clock).movements(period, 3);
    expect(last).toHaveLength(2);
    expect(await ledger.movements({ ...period, to: period.from }, 2)).toEqual([]);
    // Counting from the first part would now come out one short.
    await database.query(sql`DELETE FROM pay.ledger WHERE kind = 'sale'`);
    expect(await ledger.movements(period, 3)).toEqual(last);
  });
});
