import { fastify, type FastifyInstance } from 'fastify';
import { leastEnvironment } from '../settings.fixture.js';
import { Settings } from '../settings.js';
import { Drain } from './drain.js';
import { ServiceClient } from './service-client.js';

let servers: FastifyInstance[];
let drains: Drain[];
let urls: string[];
let client: ServiceClient;
let hangingUp: boolean;

/** Two replicas that answer with their own names. */
beforeEach(async () => {
  hangingUp = false;
  servers = [fastify(), fastify()];
  drains = servers.map((server) => new Drain(server));
  servers[0]!.all(
    '/*',
    ({ socket }, reply) => void (hangingUp ? socket.destroy() : reply.send('a')),
  );
  servers[1]!.all('/*', () => 'b');
  urls = await Promise.all(servers.map((server) => server.listen({ host: '127.0.0.1', port: 0 })));
  client = new ServiceClient(new Settings(leastEnvironment(urls)));
});
afterEach(async () => {
  await client.close();
  await Promise.all(servers.map((server) => server.close()));
});

async function answers(method: 'GET' | 'POST', count: number) {
  let names = '';
  while (names.length < count) {
    const answer = client.send('pay', { method, path: '/', headers: {} });
    names += await answer.then(({ body }) => body.toString()).catch(() => '!');
  }
  return names;
}

it('leaves a replica that has given notice, which serves on but is not ready', async () => {
  expect(await answers('POST', 4)).toBe('abab');
  const stopped = drains[0]!.run(2000);
  expect((await fetch(`${urls[0]}/health/ready`)).status).toBe(503);
  expect((await fetch(urls[0]!)).headers.get('connection')).toBe('close');
  expect(await answers('POST', 5)).toBe('abbbb');
  await stopped;
  await expect(fetch(urls[0]!)).rejects.toMatchObject({ cause: { code: 'ECONNREFUSED' } });
});

it('repeats a read on another replica after a hang-up, but never a write', async () => {
  hangingUp = true;
  expect(await answers('GET', 2)).toBe('bb');
  expect(await answers('POST', 2)).toBe('!b');
});

it("shows which replica's breaker is open", async () => {
  hangingUp = true;
  await answers('GET', 24);
  expect(client.breakers().filter(([, open]) => open)).toEqual([
    [{ target: 'pay', url: urls[0] }, 1],
  ]);
});
