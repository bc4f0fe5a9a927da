import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { accountApi, bookingApi, journeyApi, type Endpoint } from '#contracts';
import { AccessTokens } from '#platform';
import { GatewayRig } from '../gateway.fixture.js';
import {
  LoadShedder,
  PLACES_OF_JOURNEYS,
  PLACES_OF_PASSWORDS,
  PLACES_OF_ROUTE,
  SHARE_OF_ADDRESS,
} from './load-shedder.js';

let rig: GatewayRig;
/** The services answer nothing until a test lets them. */
let held: { response: ServerResponse; calls: number }[];
let shedder: LoadShedder;
let clients = 0;

beforeEach(async () => {
  rig = new GatewayRig();
  held = [];
  rig.answer = (response) => {
    const { url, body } = rig.received.at(-1)!;
    held.push({ response, calls: url!.startsWith('/internal') ? JSON.parse(body).length : 1 });
  };
  await rig.start({ RAILHEAD_TRUSTED_PROXIES: '127.0.0.1' });
  const shed = jest.spyOn(LoadShedder.prototype, 'shed');
  await rig.request('/api/v1/orders');
  shedder = shed.mock.contexts[0] as LoadShedder;
  shed.mockRestore();
});
afterEach(async () => {
  answerAll();
  await rig.stop();
});

const callsHeld = () => held.reduce((sum, { calls }) => sum + calls, 0);
const newAddress = () => `10.0.${++clients >> 8}.${clients & 255}`;

function answerAll() {
  for (const { response, calls } of held.splice(0)) {
    response.end(`[${Array(calls).fill(200)}]${'\n{}'.repeat(calls)}`);
  }
}

function send(method: string, path: string, address = newAddress()) {
  const headers = { ...rig.signIn().headers, 'x-forwarded-for': address };
  return rig.request(`/api/v1${path}`, { method, headers, body: method === 'GET' ? null : '{}' });
}
const book = () => send('POST', '/orders');
const logIn = () => send('POST', '/sessions');
const searchJourneys = (address?: string) => send('GET', `/journeys?from=${++clients}`, address);

/** Takes places for good, without the cost of a request for each. */
function occupy(endpoint: Endpoint, places: number, address?: string) {
  for (let place = 0; place < places; place++) {
    void shedder.inLane(endpoint, address ?? newAddress(), () => new Promise(() => undefined));
  }
}

/** Returns once a service has all of the calls. */
async function hold(count: number, call: () => ReturnType<typeof send>) {
  const expected = callsHeld() + count;
  const answers = Array.from({ length: count }, () => call());
  while (callsHeld() < expected) await sleep(5);
  return answers;
}

it('refuses the bookings that have no place, without reading them, until one is free', async () => {
  occupy(bookingApi.book, PLACES_OF_ROUTE - 3);
  const admitted = await hold(3, book);
  const verify = jest.spyOn(AccessTokens.prototype, 'verify');
  const refused = await book();
  expect(refused).toMatchObject({
    status: 503,
    headers: { 'retry-after': '1', 'content-type': 'application/problem+json' },
  });
  expect(JSON.parse(refused.body).code).toBe('overloaded');
  expect(refused.headers['x-request-id']).toHaveLength(36);
  const metrics = await rig.gateway.metrics.registry.metrics();
  expect(metrics).toContain('_count{route="POST /api/v1/orders",status="503"} 1');
  expect(metrics).toContain('railhead_problems_total{code="overloaded"} 1');
  expect(verify).not.toHaveBeenCalled();
  verify.mockRestore();
  expect(callsHeld()).toBe(3);

  answerAll();
  expect(new Set((await Promise.all(admitted)).map(({ status }) => status))).toEqual(
    new Set([200]),
  );
  const [later] = await hold(1, book);
  answerAll();
  expect((await later!).status).toBe(200);
});

it('lets a booking through floods of logins and of transfer searches', async () => {
  occupy(accountApi.logIn, PLACES_OF_PASSWORDS);
  occupy(journeyApi.searchJourneys, PLACES_OF_JOURNEYS);
  for (const refused of [logIn(), send('POST', '/accounts'), searchJourneys()]) {
    expect(await refused).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
  }
  const [booking] = await hold(1, book);
  held.pop()!.response.end('[201]\n{}');
  expect((await booking!).status).toBe(201);
});

it('keeps places from an address that would take them all', async () => {
  const greedy = newAddress();
  occupy(journeyApi.searchJourneys, PLACES_OF_JOURNEYS * SHARE_OF_ADDRESS - 1, greedy);
  await hold(1, () => searchJourneys(greedy));
  expect(await searchJourneys(greedy)).toMatchObject({
    status: 429,
    headers: { 'retry-after': '1' },
  });
  await hold(1, searchJourneys);
});

it('still answers from the cache when a lane is full', async () => {
  const popular = () => send('GET', '/journeys?from=popular');
  const [first] = await hold(1, popular);
  answerAll();
  await first;
  occupy(journeyApi.searchJourneys, PLACES_OF_JOURNEYS);
  expect((await popular()).status).toBe(200);
});

it('frees the place of a call that fails', async () => {
  occupy(journeyApi.searchJourneys, PLACES_OF_JOURNEYS - 1);
  const failing = await hold(1, searchJourneys);
  held.pop()!.response.destroy();
  expect(JSON.parse((await Promise.race(failing)).body).code).toBe('unavailable');
  await hold(1, searchJourneys);
  expect(JSON.parse((await searchJourneys()).body).code).toBe('overloaded');
});

it('gives no place to a request whose body has not arrived', async () => {
  const slow = connect(rig.settings.port, '127.0.0.1');
  slow.write(
    'POST /api/v1/sessions HTTP/1.1\r\nhost: test\r\nexpect: 100-continue\r\ncontent-length: 2\r\n\r\n',
  );
  await once(slow, 'data');
  occupy(accountApi.logIn, PLACES_OF_PASSWORDS - 1);
  await hold(1, logIn);
  slow.write('{}');
  expect(String(await once(slow, 'data'))).toMatch(/^HTTP\/1.1 503/);
  slow.destroy();
});
