import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { accountApi, bookingApi, encodeCall, refundApi, searchApi, SERVICES } from '#contracts';
import type { EncodedCall, Order, TicketRefund } from '#contracts';
import { freePort, isServing, startProcess, type StackProcess } from '#stack';
import { PASSWORD, signIn, signUp } from '../support/accounts.js';
import { Balancer } from '../support/balancer.js';
import { newBuyer, newBuyers, type Buyer } from '../support/buyers.js';
import { startCollector } from '../support/collector.js';
import { runSql, stallOrders } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { buy, cancelOrder, readOrder, refund, refundOf, untilReturned } from '../support/orders.js';
import { moneyOf, pay, startPayment } from '../support/payments.js';
import { BUNDLE, useRailhead } from '../support/railhead.js';

const collector = await startCollector();
const metricsPort = await freePort();
const railhead = useRailhead({
  replicas: { ticket: 2, order: 2, pay: 2, user: 2 },
  variables: {
    RAILHEAD_METRICS_PORT: String(metricsPort),
    RAILHEAD_STOP_NOTICE_SECONDS: '3',
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_TRACES_SAMPLER: 'parentbased_always_off',
    OTEL_BSP_SCHEDULE_DELAY: '200',
  },
});
afterAll(() => collector.stop());

const TRACE_ID = '0af7651916cd43dd8448eb211c80319c';
const LATER = { runId: 'G71_20300725' };

let traveller: Awaited<ReturnType<typeof signUp>>;
let booking: EncodedCall;
let refunding: EncodedCall;
let order: Order;
let refunded: TicketRefund;

const send = (buyer: Buyer, { method, path, headers, body }: EncodedCall, more = {}) =>
  buyer.request(method, path, { headers: { ...headers, ...more }, body });

/** What one grep shows, as "service: route or topic". */
function grep(requestId: string) {
  const lines = railhead.logs().match(new RegExp(`.*${requestId}.*`, 'g')) ?? [];
  const found = lines.map((line) => JSON.parse(line));
  return [...new Set(found.map((line) => `${line.service}: ${line.route ?? line.topic}`))].sort();
}

const untilLogged = (requestId: string, expected: string[]) =>
  eventually(() => expect(grep(requestId)).toEqual(expected));

describe('one id finds what a request caused', () => {
  test("a booking, by the client's own id", async () => {
    traveller = await signUp(railhead);
    booking = encodeCall(bookingApi.book, { body: traveller.booking(), idempotencyKey: 'trip' });
    const traceparent = `00-${TRACE_ID}-b7ad6b7169203331-01`;
    const answer = await send(traveller, booking, { 'x-request-id': 'my-booking', traceparent });
    expect(answer).toMatchObject({ status: 201, headers: { 'x-request-id': 'my-booking' } });
    order = answer.body;
    await untilLogged('my-booking', [
      'gateway: POST /api/v1/orders',
      'order: seats-booked',
      'ticket: POST /api/v1/orders',
    ]);
  });

  test("a payment, by the gateway's id", async () => {
    const { checkoutUrl } = await startPayment(traveller, order.id);
    const { headers } = await traveller.request('POST', checkoutUrl!);
    await untilLogged(headers['x-request-id'], [
      expect.stringMatching(/^gateway: POST .*:token$/),
      'order: payment-received',
      expect.stringMatching(/^pay: POST .*:token$/),
      'ticket: order-changed',
      'ticket: payment-received',
      'user: order-changed',
    ]);
    expect(railhead.logs()).not.toContain(checkoutUrl!.split('/').at(-1));
  });

  test('a refund', async () => {
    const input = { ...refundOf(order), idempotencyKey: 'refund' };
    refunding = encodeCall(refundApi.refundTickets, input);
    const { headers, body } = await send(traveller, refunding);
    refunded = body;
    await untilLogged(headers['x-request-id'], [
      'gateway: POST /api/v1/orders/:id/refunds',
      'order: POST /api/v1/orders/:id/refunds',
      'pay: refund-requested',
      'ticket: order-changed',
    ]);
    await untilReturned(traveller, order, refunded.amount);
  });

  test('and the logs hold no secret or document', () => {
    const { RAILHEAD_INTERNAL_KEY: key } = railhead.variables;
    const secrets = [key!, traveller.token!, PASSWORD, traveller.details.document.number];
    expect(secrets.filter((secret) => railhead.logs().includes(secret))).toEqual([]);
  });
});

test('a trace follows a booking over HTTP and Kafka', async () => {
  const { spans } = collector;
  await eventually(() => expect(spans).toHaveLength(3));
  const chain = ['b7ad6b7169203331'];
  const steps = spans.map(() => {
    const span = spans.find(({ parentSpanId }) => parentSpanId === chain.at(-1))!;
    chain.push(span.spanId);
    return [span.traceId, span.service, span.name];
  });
  expect(steps).toEqual([
    [TRACE_ID, 'railhead-gateway', 'POST /api/v1/orders'],
    [TRACE_ID, 'railhead-ticket', 'POST /api/v1/orders'],
    [TRACE_ID, 'railhead-order', 'process seats-booked'],
  ]);
});

describe('metrics', () => {
  test('all that the dashboard, the alerts and the manual name are exported, and no others', async () => {
    const urls = [
      `http://127.0.0.1:${metricsPort}`,
      ...SERVICES.flatMap((s) => railhead.urlsOf(s)),
    ];
    const pages = await Promise.all(
      urls.map(async (url) => (await fetch(`${url}/metrics`)).text()),
    );
    const namesIn = (text: string) =>
      new Set(text.match(/railhead_\w+/g)!.map((name) => name.replace(/_(bucket|sum|count)$/, '')));
    const read = (file: string) => readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');

    const exported = namesIn(pages.join());
    const watched =
      read('deploy/monitoring/alerts.yaml') + read('deploy/monitoring/dashboard.json');
    expect([...namesIn(watched)].filter((name) => !exported.has(name))).toEqual([]);
    expect(namesIn(read('docs/monitoring.md'))).toEqual(exported);
    expect(pages[0]).toContain('_count{route="POST /api/v1/orders",status="201"} 1');
    expect((await fetch(`${railhead.url}/metrics`)).status).toBe(404);
  });

  test('consumer lag and outbox age rise while events are stuck, and fall again', async () => {
    const gauges = () =>
      Promise.all([
        railhead.metric('order', 'consumer_lag_records'),
        railhead.metric('user', 'outbox_age_seconds'),
      ]);
    const resume = await stallOrders(railhead);
    // A parcel ten minutes old, and leased.
    const id = (railhead.clock.now() - 600_000).toString(16).padStart(12, '0').padEnd(32, '0');
    const parcel = `INSERT INTO "user".outbox VALUES ($1, 'none', '2099-01-01', '')`;
    await runSql(railhead, 'user', parcel, [id]);
    await (await newBuyer(railhead)).book();
    // Both replicas report each.
    await eventually(async () => {
      const [lag, age] = await gauges();
      expect(lag).toBeGreaterThanOrEqual(2);
      expect(age / 2).toBeCloseTo(600, -2);
    });

    await resume();
    await runSql(railhead, 'user', 'DELETE FROM "user".outbox WHERE id = $1', [id]);
    await eventually(async () => expect(await gauges()).toEqual([0, 0]));
  });
});

async function startSecondGateway(): Promise<StackProcess> {
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const running = await startProcess({
    name: 'gateway',
    command: process.execPath,
    args: [BUNDLE, 'serve', 'gateway'],
    env: { ...railhead.variables, RAILHEAD_PORT: port, RAILHEAD_METRICS_PORT: '' },
    logFile: join(railhead.data, 'logs', 'gateway.log'),
    isReady: () => isServing(url),
  });
  return { service: 'gateway', url, process: running };
}

describe('seven weeks later', () => {
  let upcoming: Order;

  // Replicas prune as they start, so the next test's restarts serve the tests after it.
  beforeAll(async () => {
    railhead.clock.set('2030-07-20T06:00:00+08:00');
    await runSql(
      railhead,
      'user',
      `UPDATE "user".notices SET created_at = '2029-06-01' WHERE facts ->> 'kind' = 'ticket-issued'`,
    );
    upcoming = await buy(await newBuyer(railhead), LATER);
  });

  test("under load, replacing each service's replicas one at a time fails no request", async () => {
    const second = await startSecondGateway();
    railhead.stack!.processes.push(second);
    const balancer = new Balancer([railhead.url, second.url]);
    const buyers = (await newBuyers(railhead, 500)).map((buyer) => balancer.front(buyer));
    const logins = { body: { login: traveller.details.username, password: PASSWORD } };
    const query = { from: 'BXP', to: 'IOQ', date: '2030-07-25' };
    const errands = {
      search: () => balancer.front(railhead.client()).call(searchApi.searchTrains, { query }),
      logIn: () => balancer.front(railhead.client()).call(accountApi.logIn, logins),
      async cancel() {
        const buyer = buyers.pop()!;
        await cancelOrder(buyer, await buyer.book(LATER));
      },
      async refund() {
        const buyer = buyers.pop()!;
        const booked = await buyer.book(LATER);
        await pay(buyer, booked.id);
        await refund(buyer, await readOrder(buyer, booked));
      },
    };
    const failures: string[] = [];
    let done = 0;
    let replacing = true;
    const load = Object.entries(errands).flatMap(([name, errand]) =>
      [0, 1].map(async () => {
        for (; replacing && buyers.length > 0; await sleep(name === 'logIn' ? 500 : 250)) {
          await errand().then(
            () => done++,
            (error) => failures.push(`${name}: ${error}`),
          );
        }
      }),
    );

    try {
      // The five services roll side by side, as they do when a release is applied.
      await Promise.all(
        [...SERVICES, 'gateway'].map(async (name) => {
          for (const each of railhead.stack!.processes.filter(({ service }) => service === name)) {
            const { exited } = each.process;
            await each.process.restart();
            expect(await exited).toMatchObject({ code: 0 });
            if (name === 'gateway')
              await eventually(() => expect(balancer.has(each.url)).toBe(true));
          }
        }),
      );
      await sleep(500);
    } finally {
      replacing = false;
      await Promise.all([...load, balancer.stop()]);
    }
    expect(failures).toEqual([]);
    expect(done).toBeGreaterThan(50);
    expect(buyers.length).toBeGreaterThan(0);
  }, 200_000);

  test("a departed booking's key is pruned, and no retry buys or refunds again", async () => {
    const keyOf = async ({ id }: Order) => {
      const select = 'SELECT idempotency_key AS key FROM ticket.bookings WHERE id = $1';
      return (await runSql(railhead, 'ticket', select, [id]))[0].key;
    };
    await eventually(async () => expect(await keyOf(order)).toBeNull());
    expect(await keyOf(upcoming)).toEqual(expect.any(String));

    const again = await signIn(railhead, traveller.details.username);
    expect((await send(again, booking)).body.code).toBe('sales_closed');
    expect((await send(again, refunding)).body).toEqual(refunded);
    expect((await moneyOf(again, order.id)).refunds).toHaveLength(1);
  });

  test('old notices, sessions and attempts are pruned, and sent events', async () => {
    const kinds = `SELECT facts ->> 'kind' AS kind FROM "user".notices WHERE account_id = $1`;
    expect(await runSql(railhead, 'user', kinds, [traveller.accountId])).toEqual([
      { kind: 'refund-paid' },
    ]);
    const old = `
      SELECT FROM "user".sessions WHERE expires_at < '2030-07-01'
      UNION ALL SELECT FROM "user".attempts WHERE counts_until < '2030-07-01'`;
    expect(await runSql(railhead, 'user', old)).toEqual([]);
    await eventually(async () => {
      for (const service of SERVICES) {
        const sent = `SELECT topic FROM "${service}".outbox WHERE topic <> 'close-due'`;
        expect(await runSql(railhead, service, sent)).toEqual([]);
      }
    }, 60_000);
  });
});
