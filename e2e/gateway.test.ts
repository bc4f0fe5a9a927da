import { randomUUID } from 'node:crypto';
import { accountApi, CALLER_HEADER, DEFAULT_RULES, INTERNAL_KEY_HEADER } from '#contracts';
import { ADDRESS_HEADER, PUBLIC_ROUTES, roleSchema, SECOND, SERVICES, userApi } from '#contracts';
import { problemSchema, type Endpoint, type Role } from '#contracts';
import { PASSWORD, signIn, signInAs, signUp } from './support/accounts.js';
import { newBuyer } from './support/buyers.js';
import { Client } from './support/client.js';
import { useRailhead } from './support/railhead.js';

const railhead = useRailhead();
const ENDPOINTS = PUBLIC_ROUTES.map(({ endpoint }) => endpoint);
const nameOf = ({ method, url }: Endpoint) => `${method} ${url}`;
const pathOf = ({ url }: Endpoint) => url.replace(/:\w+/g, randomUUID());

const clients = {} as Record<Role, Client>;
beforeAll(async () => {
  for (const role of roleSchema.options) {
    clients[role] = await signInAs(railhead, role === 'passenger' ? 'demo' : role);
  }
});

/** In a second of its own, so that no rate limit gets in the way. */
function send(client: Client, endpoint: Endpoint, { headers, body }: any = {}) {
  railhead.clock.advance(SECOND);
  return client.request(endpoint.method, pathOf(endpoint), {
    headers: { 'idempotency-key': randomUUID(), ...headers },
    body,
  });
}

function allowedClient({ access }: Endpoint) {
  return clients[typeof access === 'object' ? access[0]! : 'passenger'];
}

describe('every route', () => {
  const closed = ENDPOINTS.filter(({ access }) => access !== 'public');

  it('needs a token unless it is public, whatever the client claims', async () => {
    const operator = { accountId: randomUUID(), role: 'operator', channel: 'station' };
    const claims = {
      [CALLER_HEADER]: JSON.stringify(operator),
      [INTERNAL_KEY_HEADER]: railhead.variables.RAILHEAD_INTERNAL_KEY,
    };
    for (const endpoint of closed) {
      for (const headers of [{}, claims, { authorization: 'Bearer a.b.c' }]) {
        const { body } = await send(railhead.client(), endpoint, { headers });
        expect([nameOf(endpoint), body.code]).toEqual([nameOf(endpoint), 'unauthenticated']);
      }
    }
  });

  it.each(roleSchema.options)('refuses the role %s unless it lists it', async (role) => {
    const barred = closed.filter(({ access }) => Array.isArray(access) && !access.includes(role));
    for (const endpoint of barred) {
      const { body } = await send(clients[role], endpoint);
      expect([nameOf(endpoint), body.code]).toEqual([nameOf(endpoint), 'forbidden']);
    }
  });

  it('is closed, at its service, to a caller without the internal key', async () => {
    for (const endpoint of [...ENDPOINTS, userApi.listRevocations]) {
      const direct = new Client(railhead.urlsOf(endpoint.service)[0]!, clients.operator.token);
      for (const headers of [{}, { [INTERNAL_KEY_HEADER]: '0'.repeat(64) }]) {
        const { body } = await send(direct, endpoint, { headers });
        expect(body.detail).toBe('The internal credential is wrong');
      }
    }
  });

  it.each([
    ['not JSON', 'name=value'],
    ['not text', Buffer.from([0xff, 0xfe, 0, 1])],
    ['deeply nested', '['.repeat(30_000) + ']'.repeat(30_000)],
    ['a NUL', '{"name":"\\u0000"}'],
    ['a huge number', '1e999'],
    ['too large', JSON.stringify({ name: 'x'.repeat(70_000) })],
  ])('refuses a body that is %s', async (_, body) => {
    for (const endpoint of ENDPOINTS.filter((each) => each.body)) {
      const answer = await send(allowedClient(endpoint), endpoint, { body });
      const { status } = problemSchema.parse(answer.body);
      const expected = body.length > 65_536 ? /413$/ : /40[04]$/;
      expect(`${nameOf(endpoint)} ${status}`).toMatch(expected);
    }
  });

  it('is in the API reference', async () => {
    const { paths } = (await railhead.client().request('GET', '/api/v1/openapi.json')).body;
    const described = Object.entries<object>(paths).flatMap(([path, item]) =>
      Object.keys(item).map((verb) => `${verb.toUpperCase()} ${path.replace(/{(\w+)}/g, ':$1')}`),
    );
    expect(described.sort()).toEqual(ENDPOINTS.map(nameOf).sort());
  });
});

it('has no route to an internal endpoint or to metrics', async () => {
  const headers = { [INTERNAL_KEY_HEADER]: railhead.variables.RAILHEAD_INTERNAL_KEY };
  for (const path of ['/internal/revocations', '/api/v1/revocations', '/metrics']) {
    expect((await clients.operator.request('GET', path, { headers })).body.code).toBe('not_found');
  }
});

it('serves the reference page with everything that it loads', async () => {
  const page = await fetch(`${railhead.url}/docs`);
  const files = (await page.text()).match(/(?<=(src|href)=")(?!data:)[^"]+/g)!;
  expect(files).toHaveLength(3);
  for (const file of files) expect((await fetch(railhead.url + file)).status).toBe(200);
});

it('names the cause of a URL or header that it cannot pass on', async () => {
  const detailOf = async (path: string, headers = {}) =>
    (await railhead.client().request('GET', `/api/v1/${path}`, { headers })).body.detail;
  expect(await detailOf('operator?a=%00')).toBe('The URL contains a NUL');
  expect(await detailOf('runs/%E5')).toBe('The URL is malformed');
  expect(await detailOf(`operator?a=${'x'.repeat(5000)}`)).toMatch(/^The URL is longer/);
  expect(await detailOf('operator', { 'content-type': 'x'.repeat(2000) })).toMatch(/is longer/);
  expect(await detailOf('operator', { cookie: 'x'.repeat(17_000) })).toMatch(/too large/);
});

it('lets no run of refusals trip a breaker', async () => {
  for (const service of SERVICES) {
    const endpoint = ENDPOINTS.find((each) => each.service === service && each.method === 'GET')!;
    for (let count = 0; count < 40; count++) {
      railhead.clock.advance(SECOND);
      const answer = await allowedClient(endpoint).request('GET', `${pathOf(endpoint)}?a=%00`);
      expect([400, 404]).toContain(answer.status);
    }
  }
});

describe('limits', () => {
  it('slow one account down, and no other', async () => {
    const [eager, other] = [await newBuyer(railhead), await newBuyer(railhead)];
    const answers = await Promise.all(
      Array.from({ length: 150 }, () => railhead.client(eager.token).send(accountApi.getProfile)),
    );
    const refused = answers.filter(({ status }) => status !== 200);
    expect(
      new Set(refused.map(({ status, headers }) => `${status} ${headers['retry-after']}`)),
    ).toEqual(new Set(['429 1']));
    expect(await other.outcome(accountApi.getProfile)).toBe('accepted');
    railhead.clock.advance(SECOND);
    expect(await eager.outcome(accountApi.getProfile)).toBe('accepted');
  });

  it('are not escaped by claiming another address', async () => {
    const client = railhead.client();
    const body = JSON.stringify({ login: 'nobody', password: PASSWORD });
    const codes = [];
    for (let count = 0; count <= DEFAULT_RULES.rateLimits.failedLogins; count++) {
      const claimed = `10.0.0.${count}`;
      const headers = {
        'x-forwarded-for': `${claimed}, ${client.address}`,
        'x-real-ip': claimed,
        [ADDRESS_HEADER]: claimed,
      };
      codes.push((await send(client, accountApi.logIn, { headers, body })).status);
    }
    expect(codes.slice(-2)).toEqual([401, 429]);
    expect((await send(railhead.client(), accountApi.logIn, { body })).status).toBe(401);
  });
});

it('holds a logout, or a change of password, from the very next request', async () => {
  const owner = await signUp(railhead);
  const elsewhere = await signIn(railhead, owner.details.username);
  const body = { password: PASSWORD, newPassword: 'another test password' };
  await owner.call(accountApi.changePassword, { body });
  expect(await elsewhere.outcome(accountApi.getProfile)).toBe('unauthenticated');
  await owner.call(accountApi.logOut);
  expect(await owner.outcome(accountApi.getProfile)).toBe('unauthenticated');
});
