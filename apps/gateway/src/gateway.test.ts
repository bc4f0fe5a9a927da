import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { ADDRESS_HEADER, CALLER_HEADER, HOUR, INTERNAL_KEY_HEADER } from '#contracts';
import { MINUTE, searchApi, SECOND } from '#contracts';
import { ServiceClient } from '#platform';
import { GatewayRig } from './gateway.fixture.js';

const WAITLIST = '/api/v1/waitlist';
const STATIONS = '/api/v1/stations?q=bj';
const from = (address: string) => ({ headers: { 'x-forwarded-for': address } });

let rig: GatewayRig;
beforeEach(() => void (rig = new GatewayRig()));
afterEach(() => rig.stop());

async function until(condition: () => boolean | Promise<boolean>) {
  while (!(await condition())) await sleep(20);
}

describe('forwarding', () => {
  beforeEach(() => rig.start());

  it("passes on the body and the allowed headers, never a client's own claims", async () => {
    const { session, headers } = rig.signIn();
    const forged = { [CALLER_HEADER]: '{}', [ADDRESS_HEADER]: '10.0.0.1', cookie: 'a=b' };
    await rig.request(`${WAITLIST}?a=1`, {
      method: 'POST',
      headers: { ...headers, ...forged, [INTERNAL_KEY_HEADER]: 'x', 'idempotency-key': 'k' },
      body: '{ "名": 1 }',
    });
    expect(rig.received).toEqual([
      {
        url: `${WAITLIST}?a=1`,
        body: '{ "名": 1 }',
        headers: {
          host: expect.any(String),
          connection: 'keep-alive',
          'content-length': '12',
          'idempotency-key': 'k',
          'x-request-id': expect.any(String),
          [ADDRESS_HEADER]: '127.0.0.1',
          [CALLER_HEADER]: expect.stringContaining(session.accountId),
          [INTERNAL_KEY_HEADER]: rig.settings.internalKey,
        },
      },
    ]);
  });

  it("waits longer for an import's report than for other answers", async () => {
    const send = jest.spyOn(ServiceClient.prototype, 'send');
    const { headers } = rig.signIn({ role: 'operator' });
    const paths = ['/api/v1/imports/1', '/api/v1/imports/1/report'];
    for (const path of paths) await rig.request(path, { headers });
    const calls = send.mock.calls
      .map(([, call]) => call)
      .filter(({ path }) => paths.includes(path));
    send.mockRestore();
    expect(calls.map(({ timeoutMs }) => timeoutMs)).toEqual([undefined, 10 * MINUTE]);
  });

  it('passes back only the allowed headers, and confines a page', async () => {
    const sent = { 'content-type': 'text/html', 'set-cookie': 'a=b', location: '/next' };
    rig.answer = (response) => response.writeHead(200, sent).end('<p>');
    const { headers } = await rig.request(STATIONS);
    expect(headers).not.toHaveProperty('set-cookie');
    expect(headers).toMatchObject({
      location: '/next',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringContaining("default-src 'none'"),
    });
  });

  it('lets no spelling of a path leave its route', async () => {
    for (const path of [
      '/internal/travellers',
      '//internal/travellers',
      '/api/v1/../../internal/travellers',
      '/api/v1/runs/../../../internal/travellers',
      '/api/v1/runs/..',
      '/api/v1/runs/%2e%2E',
      '/metrics',
    ]) {
      expect([path, await rig.status(path)]).toEqual([path, 404]);
    }
    const { headers } = rig.signIn();
    await rig.request('/api/v1/orders/..%2f..%2finternal', { headers });
    await rig.request('/api/v1/orders/..\\..\\internal', { headers });
    expect(rig.received.map(({ url }) => url)).toEqual([
      '/api/v1/orders/..%2F..%2Finternal',
      '/api/v1/orders/..%5C..%5Cinternal',
    ]);
  });

  it('finishes the requests in hand before it stops, then refuses connections', async () => {
    const held = new Promise<any>((resolve) => (rig.answer = resolve));
    const url = `http://127.0.0.1:${rig.settings.port}${STATIONS}`;
    const answer = fetch(url);
    const response = await held;
    const stopped = rig.gateway.stop();
    await sleep(100);
    response.end('late');
    expect(await (await answer).text()).toBe('late');
    await stopped;
    await expect(rig.request(STATIONS)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
  });
});

describe('the answer cache', () => {
  const maxAge = searchApi.listStations.cacheMs;
  beforeEach(() => rig.start());

  it('asks once for each URL and sales channel', async () => {
    const callers = [rig.signIn(), rig.signIn(), rig.signIn({ channel: 'station' })];
    rig.answer = (response) => sleep(50).then(() => response.end('{}'));
    await Promise.all(callers.map(({ headers }) => rig.request(STATIONS, { headers })));
    expect(rig.received).toHaveLength(2);
    await rig.request(`${STATIONS}&limit=1`, { headers: callers[0]!.headers });
    expect(rig.received).toHaveLength(3);
  });

  it('counts age from when it asked', async () => {
    rig.answer = (response) => response.end(String((rig.now += maxAge - 1)));
    const first = await rig.request(STATIONS);
    expect((await rig.request(STATIONS)).body).toBe(first.body);
    rig.now += 1;
    expect((await rig.request(STATIONS)).body).not.toBe(first.body);
  });

  it('keeps no refusal', async () => {
    rig.answer = (response) => response.writeHead(rig.received.length === 1 ? 503 : 200).end();
    expect([await rig.status(STATIONS), await rig.status(STATIONS)]).toEqual([503, 200]);
  });
});

describe('sessions', () => {
  it('treats an expired or forged token as none', async () => {
    await rig.start();
    const expired = rig.signIn().headers;
    rig.now += HOUR;
    for (const headers of [expired, { authorization: `${rig.signIn().headers.authorization}A` }]) {
      expect(await rig.status(WAITLIST, { headers })).toBe(401);
      expect(await rig.status(STATIONS, { headers })).toBe(200);
    }
    expect(rig.received[0]!.headers).not.toHaveProperty(CALLER_HEADER);
  });

  it('learns of a session that ended elsewhere', async () => {
    rig.limits = { ...rig.limits, accountPerSecond: 1000 };
    await rig.start();
    const { session, headers } = rig.signIn();
    expect(await rig.status(WAITLIST, { headers })).toBe(200);
    rig.revoked = [session];
    await until(async () => (await rig.status(WAITLIST, { headers })) !== 200);
    expect(await rig.status(WAITLIST, { headers })).toBe(401);
  });

  it('serves only the anonymous, and is not ready, until it knows the ended sessions', async () => {
    rig.revoked = undefined;
    await rig.start();
    const { headers } = rig.signIn();
    expect(await rig.status(WAITLIST, { headers })).toBe(503);
    expect(await rig.status(STATIONS)).toBe(200);
    expect([await rig.status('/health/live'), await rig.status('/health/ready')]).toEqual([
      200, 503,
    ]);
    rig.revoked = [];
    await until(async () => (await rig.status('/health/ready')) === 200);
    expect(await rig.status(WAITLIST, { headers })).toBe(200);
  });
});

describe('rate limits', () => {
  const trustLoopback = { RAILHEAD_TRUSTED_PROXIES: '127.0.0.0/8' };
  beforeEach(() => void (rig.limits = { ...rig.limits, addressPerSecond: 1, accountPerSecond: 1 }));

  it('ignores a forwarding header from a peer that is no proxy, and resets each second', async () => {
    await rig.start();
    expect(await rig.status(STATIONS, from('10.0.0.1'))).toBe(200);
    expect(await rig.request(STATIONS, from('10.0.0.2'))).toMatchObject({
      status: 429,
      headers: { 'retry-after': '1' },
    });
    expect(await rig.status('/docs')).toBe(429);
    rig.now += SECOND;
    expect(await rig.status(STATIONS)).toBe(200);
  });

  it.each([
    ['no proxy is trusted', {}],
    ['another proxy is trusted', { RAILHEAD_TRUSTED_PROXIES: '10.0.0.0/8' }],
    ['the proxy names the client', trustLoopback, ', 192.0.2.1'],
  ])('believes no header that a client forges when %s', async (_, variables, appended = '') => {
    await rig.start(variables);
    const claiming = (address: string) => ({
      headers: {
        'x-forwarded-for': address + appended,
        'x-real-ip': address,
        forwarded: `for=${address}`,
        [ADDRESS_HEADER]: address,
      },
    });
    expect(await rig.status(STATIONS, claiming('10.0.0.1'))).toBe(200);
    expect(await rig.status(STATIONS, claiming('10.0.0.2'))).toBe(429);
    expect(rig.received[0]!.headers[ADDRESS_HEADER]).toBe(appended ? '192.0.2.1' : '127.0.0.1');
  });

  it.each([
    ['10.0.0.1', '10.0.0.2', 200],
    ['10.0.0.1', '10.9.9.9, 10.0.0.1', 429],
    ['10.0.0.1', '::ffff:10.0.0.1', 429],
    ['2001:db8:0:1::1', '2001:DB8:0:1:ffff::2', 429],
    ['2001:db8:0:1::1', '2001:db8:0:2::1', 200],
    ['not an address', 'nor this', 429],
  ])('behind a proxy, after %s, answers %s with %i', async (first, second, status) => {
    await rig.start(trustLoopback);
    expect(await rig.status(STATIONS, from(first))).toBe(200);
    expect(await rig.status(STATIONS, from(second))).toBe(status);
  });

  it('counts an account across its addresses and sessions', async () => {
    await rig.start(trustLoopback);
    const { accountId } = rig.signIn().session;
    const ask = (address: string) =>
      rig.status(WAITLIST, {
        headers: { ...rig.signIn({ accountId }).headers, ...from(address).headers },
      });
    expect([await ask('10.0.0.1'), await ask('10.0.0.2')]).toEqual([200, 429]);
  });

  it('names a proxy setting that is no address', async () => {
    await expect(rig.start({ RAILHEAD_TRUSTED_PROXIES: 'true' })).rejects.toThrow(
      'RAILHEAD_TRUSTED_PROXIES: must list addresses or ranges',
    );
  });
});

test('bundled calls each get their own answer', async () => {
  await rig.start();
  rig.answer = (response) => {
    const queries = JSON.parse(rig.received.at(-1)!.body).map(({ query }: any) => query);
    const statuses = queries.map(({ from }: any) => (from === 'busy' ? 503 : 200));
    const bodies = queries.map((each: any) =>
      each.from === 'busy' ? { code: 'overloaded' } : each,
    );
    response.end([statuses, ...bodies].map((line) => JSON.stringify(line)).join('\n'));
  };
  const answers = await Promise.all(
    ['北京', 'busy', 'a\nb'].map((from) =>
      rig.request(`/api/v1/trains?from=${encodeURIComponent(from)}`),
    ),
  );
  expect(answers).toMatchObject([
    { status: 200, body: '{"from":"北京"}' },
    { status: 503, headers: { 'retry-after': '1' } },
    { status: 200, body: JSON.stringify({ from: 'a\nb' }) },
  ]);
});
