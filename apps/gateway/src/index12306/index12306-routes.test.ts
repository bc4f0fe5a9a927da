import { jest } from '@jest/globals';
import { DEFAULT_RULES, Problem, PUBLIC_ROUTES, SECOND } from '#contracts';
import { LoadShedder } from '../admission/load-shedder.js';
import { GatewayRig } from '../gateway.fixture.js';
import { TRANSLATIONS } from './index12306-routes.js';

const rig = new GatewayRig();
rig.limits = { ...DEFAULT_RULES.rateLimits, accountPerSecond: 2 };
beforeAll(() => rig.start());
afterAll(() => rig.stop());
beforeEach(() => {
  rig.now += SECOND;
  rig.received.length = 0;
  rig.answer = (response) => response.end('{"stations":[]}');
});

const STATIONS = '/api/ticket-service/station/all';
const post = (body: string, headers = {}) => ({
  method: 'POST',
  body,
  headers: { 'content-type': 'application/json', ...headers },
});
const envelopeOf = async (path: string, options?: object) =>
  JSON.parse((await rig.request(path, options)).body);

it('admits each request as one of our public endpoints', () => {
  const ours = PUBLIC_ROUTES.map(({ endpoint }) => endpoint);
  expect(TRANSLATIONS.filter(({ admitAs }) => !ours.includes(admitAs))).toEqual([]);
});

it('answers an empty 401 without a token, on all but the open endpoints', async () => {
  const open = [];
  for (const { method, url } of TRANSLATIONS) {
    const { status, body } = await rig.request(url, { method });
    if (status !== 401 || body) open.push(url.replace(/^\/api\/\w+-service/, ''));
  }
  expect(open).toEqual([
    ...['/v1/login', '/check-login', '/register', '/has-username'],
    ...['/station/all', '/region-station/query', '/ticket/query', '/train-station/query'],
    '/callback/alipay',
  ]);
});

it('checks the role before it calls a service', async () => {
  const { headers } = rig.signIn({ role: 'clerk' });
  expect(await envelopeOf('/api/user-service/update', post('{}', headers))).toMatchObject({
    message: 'This needs the role passenger',
  });
  expect(rig.received).toEqual([]);
});

it("shares an account's rate limit, and the cache, with our own API", async () => {
  const signedIn = rig.signIn();
  expect(await rig.status('/api/v1/stations', signedIn)).toBe(200);
  expect(await envelopeOf(STATIONS, signedIn)).toMatchObject({ success: true, data: [] });
  expect(rig.received).toHaveLength(1);
  const refused = await rig.request(STATIONS, signedIn);
  expect(refused).toMatchObject({ status: 200, headers: { 'retry-after': '1' } });
  expect(JSON.parse(refused.body)).toMatchObject({ success: false, code: 'B000001' });
  expect(await rig.status('/api/ticket-service/ticket/refund', post('{}', signedIn.headers))).toBe(
    429,
  );
});

it('bundles what our own API bundles, for the caller in the token alone', async () => {
  rig.answer = (response) => response.end('[200]\n{"stops":[]}');
  const headers = { 'x-railhead-caller': '{"role":"operator"}' };
  expect(
    await envelopeOf('/api/ticket-service/train-station/query?trainId=G1', { headers }),
  ).toMatchObject({ data: [] });
  expect(rig.received).toMatchObject([
    { url: '/internal/bundles', body: expect.not.stringContaining('operator') },
  ]);
});

it.each([
  [
    'too large',
    JSON.stringify({ usernameOrMailOrPhone: 'a'.repeat(70_000), password: '' }),
    /too large/,
  ],
  ['not JSON', '{', /not JSON/],
  ['of another shape', '{"password":1}', /usernameOrMailOrPhone/],
])('refuses a body that is %s', async (_, body, message) => {
  expect(await envelopeOf('/api/user-service/v1/login', post(body))).toMatchObject({
    code: 'A000001',
    message: expect.stringMatching(message),
  });
  expect(rig.received).toEqual([]);
});

it('words an overload in its own envelope', async () => {
  const shed = jest.spyOn(LoadShedder.prototype, 'shed');
  jest.spyOn(LoadShedder.prototype, 'inLane').mockRejectedValueOnce(new Problem('overloaded'));
  const login = post('{"usernameOrMailOrPhone":"a","password":"b"}');
  expect(await envelopeOf('/api/user-service/v1/login', login)).toMatchObject({
    code: 'B000001',
    message: expect.stringMatching(/try again/),
  });
  expect(shed).not.toHaveBeenCalled();
});

it("lets the client's first search succeed on a railway without its two stations", async () => {
  const searchTo = (code: string) =>
    envelopeOf(
      `/api/ticket-service/ticket/query?fromStation=BJP&toStation=${code}&departureDate=2030-06-03`,
    );
  expect(await searchTo('HZH')).toMatchObject({ success: true, data: { trainList: [] } });
  expect(await searchTo('SHH')).toMatchObject({ message: expect.stringMatching(/No station/) });
});

it('says so when a service is down', async () => {
  rig.answer = (response) => response.writeHead(502).end();
  expect(await envelopeOf(STATIONS)).toMatchObject({ success: false, code: 'C000001' });
});

it("leaves Alipay's callback, byte for byte, for the pay service to verify", async () => {
  rig.answer = (response) => response.end('success');
  const body = 'out_trade_no=1&subject=%E5%8C%97+a&sign=a%2Bb';
  const form = post(body, { 'content-type': 'application/x-www-form-urlencoded' });
  expect(await rig.request('/api/pay-service/callback/alipay', form)).toMatchObject({
    status: 200,
    body: 'success',
  });
  expect(rig.received).toMatchObject([{ url: '/api/v1/payment-notifications/alipay', body }]);
});
