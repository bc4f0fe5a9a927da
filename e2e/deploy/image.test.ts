import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { SERVICES } from '#contracts';
import { freePort, SERVER_FLAGS, startServers, type RunningProcess } from '#stack';
import { followDockerfile, type Stage } from './support/dockerfile.js';
import {
  answers,
  expectCleanStop,
  expectPages,
  expectSale,
  loopbackPorts,
  onLoopback,
  rewritten,
} from './support/serving.js';
import { CHECKOUT, OUTSIDE, SLOW, tool, useWorkshop } from './support/workshop.js';

const workshop = useWorkshop();
let image: Stage;
beforeAll(async () => {
  image = await followDockerfile(workshop.path('build'));
}, SLOW);

/** A container's command, with its volumes in the image's folder. */
function inImage(words: string[], addresses: Record<string, string> = {}, env = {}) {
  const [command, ...args] = words.map((word) =>
    rewritten(word, addresses).replace(/(^|=)(?=\/(data|secrets))/, `$1${image.root}`),
  );
  return { command: command!, args, cwd: image.cwd, env: { ...image.env, ...env } };
}

function runToEnd({ command, args, ...options }: ReturnType<typeof inImage>) {
  return execa(command, args, options);
}

describe('the Dockerfile', () => {
  test('ends as a user other than root, without sources or build tools', () => {
    expect(image.user).toMatch(/^[1-9]\d*:[1-9]\d*$/);
    for (const path of ['apps', 'node_modules/vite', 'node_modules/jest']) {
      expect(existsSync(join(image.cwd, path))).toBe(false);
    }
  });

  test("gives Node a server's flags", () => {
    expect(image.env.NODE_OPTIONS).toBe(SERVER_FLAGS.join(' '));
  });

  test('starts a standalone server, with its data in the volume', async () => {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const words = [...image.entrypoint, ...image.command, '--port', String(port)];
    const server = await workshop.start({
      ...inImage(words, { '0.0.0.0': '127.0.0.1' }),
      name: 'standalone',
      isReady: answers(`${url}/health/ready`),
    });
    await expectPages(url);
    await expectCleanStop(server);
    expect(existsSync(join(image.root, 'data/installation.json'))).toBe(true);
  });
});

describe('the Compose file', () => {
  let services: Record<string, any>;
  beforeAll(async () => {
    const compose = await tool('docker-compose', 'docker-compose=5');
    const args = ['--env-file', '/dev/null', 'config', '--format', 'json'];
    const { stdout, stderr } = await execa(compose, args, { cwd: CHECKOUT, env: OUTSIDE });
    expect(stderr).toBe('');
    services = JSON.parse(stdout).services;
  }, SLOW);

  const commandOf = (name: string) => [...services[name].entrypoint, ...services[name].command];
  const awaitedBy = (name: string): string[] =>
    Object.keys(services[name].depends_on ?? {}).flatMap((each) => [each, ...awaitedBy(each)]);

  test('publishes only the gateway, on loopback', () => {
    const published = Object.entries(services).filter(([, { ports }]) => ports);
    expect(published).toMatchObject([['gateway', { ports: [{ host_ip: '127.0.0.1' }] }]]);
  });

  test('starts the gateway last, and each container once those before it are well', () => {
    expect(new Set(['gateway', ...awaitedBy('gateway')])).toEqual(new Set(Object.keys(services)));
    for (const { depends_on = {} } of Object.values(services)) {
      for (const [name, { condition }] of Object.entries<any>(depends_on)) {
        const isServer = 'healthcheck' in services[name];
        expect(condition).toBe(isServer ? 'service_healthy' : 'service_completed_successfully');
      }
    }
  });

  test(
    "has commands that bring up the demo from the Dockerfile's result",
    async () => {
      await runToEnd(inImage(commandOf('passwords')));
      // The servers keep their passwords just where that job has put them.
      const folder = join(image.root, 'secrets');
      const servers = workshop.keep(await startServers({ folder, onProgress: () => undefined }));
      const migrate = inImage(commandOf('migrate'), {
        postgres: new URL(servers.postgres.url).host,
        redis: new URL(servers.redis.url).host,
      });
      expect((await runToEnd(migrate)).stdout).toMatch(/Demo login: demo \/ \w{12}$/);
      expect(await readFile(join(folder, 'ticket/env'), 'utf8')).not.toContain('DOCUMENT_KEY');

      const ports = await loopbackPorts();
      const up = async (name: string): Promise<RunningProcess> => {
        const { environment, healthcheck } = services[name];
        const kafka = { 'kafka:9092': servers.kafka.broker };
        const env = await onLoopback(name, environment, ports, kafka);
        const isReady = answers(`http://127.0.0.1:${ports[name]}/health/ready`);
        const running = await workshop.start({
          ...inImage(commandOf(name), {}, env),
          name,
          isReady,
        });
        await runToEnd(inImage(healthcheck.test.slice(1), { ':8080': `:${ports[name]}` }));
        return running;
      };
      const running = [...(await Promise.all(SERVICES.map(up))), await up('gateway')];
      await expectSale(`http://127.0.0.1:${ports.gateway}`);
      await expectCleanStop(...running);
    },
    SLOW,
  );
});
