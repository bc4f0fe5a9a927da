import { GatewayRig } from '../gateway.fixture.js';

const UUID = /^[\da-f-]{36}$/;

const rig = new GatewayRig();
beforeAll(() => rig.start());
afterAll(() => rig.stop());

/** The id in the answer, which must be the one that the service got. */
async function idFor(headers: Record<string, string>) {
  const answer = await rig.request('/api/v1/waitlist', {
    headers: { ...rig.signIn().headers, ...headers },
  });
  const id = answer.headers['x-request-id'];
  expect(rig.received.pop()!.headers['x-request-id']).toBe(id);
  return id;
}

it.each(['my-request.1', 'f'.repeat(64)])('keeps the id %s', async (id) => {
  expect(await idFor({ 'x-request-id': id })).toBe(id);
});

it.each(['', 'short', 'f'.repeat(65), 'two words', '"quoted":1'])('replaces "%s"', async (id) => {
  expect(await idFor({ 'x-request-id': id })).toMatch(UUID);
});

it.each(['/api/v1/orders', '/api/v1/nothing'])('gives the refusal of %s an id', async (path) => {
  expect((await rig.request(path)).headers['x-request-id']).toMatch(UUID);
});

it("passes on no client's trace context while tracing is off", async () => {
  await rig.request('/api/v1/stations?q=a', { headers: { traceparent: 'anything' } });
  expect(rig.received.pop()!.headers).not.toHaveProperty('traceparent');
});
