import { CALLER_HEADER, HOUR, WEB_APP_HEADER } from '#contracts';
import { GatewayRig } from '../gateway.fixture.js';

const rig = new GatewayRig();
const fromWebApp = { [WEB_APP_HEADER]: '1' };

beforeAll(() => rig.start());
afterAll(() => rig.stop());

function cookieOfSession() {
  const { session, headers } = rig.signIn();
  return { session, cookie: `railhead_session=${headers.authorization.split(' ')[1]}` };
}

function logIn(headers: object) {
  const expiresAt = new Date(rig.now + HOUR).toISOString();
  rig.answer = (response) => response.end(JSON.stringify({ accessToken: 'secret', expiresAt }));
  return rig.request('/api/v1/sessions', { method: 'POST', headers, body: '{}' });
}

it("puts the web app's token in a cookie, and not in the answer", async () => {
  const { headers, body } = await logIn({ ...fromWebApp, origin: 'https://rail.example' });
  expect(headers['set-cookie']).toBe(
    'railhead_session=secret; Max-Age=3600; Path=/api; HttpOnly; Secure; SameSite=Strict',
  );
  expect(body).not.toContain('secret');
  expect(Date.parse(String(headers.date))).toBe(rig.now);
});

it('gives other clients their token, and no cookie', async () => {
  const { headers, body } = await logIn({});
  expect(headers['set-cookie']).toBeUndefined();
  expect(JSON.parse(body).accessToken).toBe('secret');
});

it("reads the cookie on the web app's own calls alone", async () => {
  const { session, cookie } = cookieOfSession();
  const status = (headers: object) => rig.status('/api/v1/account', { headers });
  expect(await status({ cookie })).toBe(401);
  expect(await status({ cookie, ...fromWebApp, 'sec-fetch-site': 'same-site' })).toBe(401);
  expect(await status({ cookie, ...fromWebApp, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect(rig.received.at(-1)!.headers[CALLER_HEADER]).toContain(session.accountId);
  expect(rig.received.at(-1)!.headers.cookie).toBeUndefined();
});

it('clears the cookie on logging out', async () => {
  const { headers } = await rig.request('/api/v1/sessions/current', {
    method: 'DELETE',
    headers: { cookie: cookieOfSession().cookie, ...fromWebApp },
  });
  expect(headers['set-cookie']).toMatch(/^railhead_session=; Max-Age=0;/);
});
