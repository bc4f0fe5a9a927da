import { setTimeout as sleep } from 'node:timers/promises';
import { payApi, routeOf, type Endpoint } from '#contracts';
import { Bundler } from './bundler.js';

/** A service that answers each call with its body, and never answers a bundle that names Alipay. */
const services: any = {
  async send(_: string, { body }: { body: Buffer }) {
    if (body.includes('alipay')) await new Promise(() => undefined);
    const bodies: string[] = JSON.parse(body.toString()).map((call: any) => call.body);
    const statuses = bodies.map((each) => (each.includes('busy') ? 503 : 201));
    return { status: 200, body: Buffer.from([JSON.stringify(statuses), ...bodies].join('\n')) };
  },
};

function sendAll(endpoint: Endpoint, ...bodies: unknown[]) {
  const bundler = new Bundler(services);
  const call = { route: routeOf(endpoint), url: '', params: {}, query: {}, headers: {} };
  return bodies.map((body) => bundler.send(endpoint, { ...call, body: JSON.stringify(body) }));
}

it.each([
  ['is answered while another provider hangs', payApi.payOrder, 201],
  ['would wait for it in a common bundle', { ...payApi.payOrder, bundled: true as const }, 'waits'],
])('a cash payment %s', async (_, endpoint, outcome) => {
  const [, cash] = sendAll(endpoint, { provider: 'alipay' }, { provider: 'cash' });
  expect(await Promise.race([cash!.then(({ status }) => status), sleep(200, 'waits')])).toBe(
    outcome,
  );
});

it('passes on a page as a page, with Retry-After if it is a 503', async () => {
  const [answer] = await Promise.all(sendAll(payApi.payOrder, '<p>\nbusy</p>'));
  expect(answer!.body.toString()).toBe('<p>\nbusy</p>');
  expect(answer!.headers).toEqual({
    'content-type': 'text/html; charset=utf-8',
    'retry-after': '1',
  });
});
