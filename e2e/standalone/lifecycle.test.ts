import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { accountApi } from '#contracts';
import { freePort } from '#stack';
import { QUICK_WASM } from '#testkit';
import { PASSWORD, registration } from '../support/accounts.js';
import { Client } from '../support/client.js';
import { eventually } from '../support/eventually.js';
import { BUNDLE, PROGRAM } from '../support/railhead.js';

const scratch = mkdtempSync(join(tmpdir(), 'railhead-'));
const started: ReturnType<typeof railhead>[] = [];
afterAll(async () => {
  for (const each of started) each.kill('SIGKILL');
  await Promise.all(started);
  rmSync(scratch, { recursive: true, force: true });
});

function railhead(args: string[], env = {}, program = BUNDLE) {
  return execa(process.execPath, [QUICK_WASM, program, ...args], { env, reject: false, all: true });
}

async function refusal(args: string[], env = {}) {
  const { exitCode, all } = await railhead(args, env);
  expect(exitCode).toBe(1);
  return all;
}

/** Serves with the program as it is shipped, where other suites take the bundle. */
async function start(...args: string[]) {
  const child = railhead(['start', '--port', String(await freePort()), ...args], {}, PROGRAM);
  started.push(child);
  let output = '';
  child.all.on('data', (chunk) => (output += chunk));
  await eventually(() => expect(output).toMatch(/^Railhead is running at .*Data /ms), 90_000);
  const url = /running at (\S+)/.exec(output)![1]!;
  return {
    url,
    output: () => output,
    logIn: (login: string, password: string) =>
      new Client(url).outcome(accountApi.logIn, { body: { login, password } }),
    stop: async (signal: NodeJS.Signals) => (child.kill(signal), (await child).exitCode),
  };
}

type Server = Awaited<ReturnType<typeof start>>;

describe('a demo folder', () => {
  const data = ['--data', join(scratch, 'a demo')];
  const [first, second] = [registration(), registration()];
  let server: Server;
  const demoPassword = () => /Demo login +demo \/ (\S+)/.exec(server.output())![1]!;
  beforeAll(async () => void (server = await start('--demo', ...data)));

  it('prints its address, on loopback, and a login that works', async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect((await fetch(`${server.url}/health/ready`)).status).toBe(200);
    expect(await server.logIn('demo', demoPassword())).toBe('accepted');
  });

  it('refuses a second server, and the first carries on', async () => {
    const { port } = new URL(server.url);
    expect(await refusal(['start', '--demo', '--port', port, ...data])).toContain(
      `Railhead is already running on ${data[1]}`,
    );
    expect((await railhead(['audit', ...data])).all).toContain('Breaches: 0');
  });

  it('stops cleanly on Ctrl-C', async () => {
    await new Client(server.url).call(accountApi.register, { body: first });
    expect(await server.stop('SIGINT')).toBe(0);
    expect(server.output()).not.toContain('"level":"error"');
  });

  it('can never hold real sales', async () => {
    const port = String(await freePort());
    expect(await refusal(['start', '--port', port, ...data])).toContain('Add --demo');
  });

  it('keeps its data and its login through a restart, and through kill -9', async () => {
    const password = demoPassword();
    server = await start('--demo', ...data);
    await new Client(server.url).call(accountApi.register, { body: second });
    await server.stop('SIGKILL');
    server = await start('--demo', ...data);
    expect(await server.logIn(first.username, PASSWORD)).toBe('accepted');
    expect(await server.logIn(second.username, PASSWORD)).toBe('accepted');
    expect(await server.logIn('demo', password)).toBe('accepted');
    expect(await server.stop('SIGTERM')).toBe(0);
  });
});

describe('a real folder', () => {
  const data = ['--data', join(scratch, 'real')];
  const staff = async (...args: string[]) => {
    const { all } = await railhead(['staff', ...args, ...data]);
    expect(all).toContain('Password: ');
    return /Password: (\S+)/.exec(all)![1]!;
  };
  let firstPassword: string;

  it('is not made by an audit', async () => {
    expect(await refusal(['audit', ...data])).toContain('There is no installation');
  });

  it('takes staff, even two at once, with no server running', async () => {
    [firstPassword] = await Promise.all([
      staff('add', 'chief', '--role', 'operator'),
      staff('add', 'window', '--role', 'clerk'),
    ]);
  });

  it('is audited with no server running', async () => {
    expect((await railhead(['audit', ...data])).all).toBe('Orders checked: 0. Breaches: 0.');
  });

  it('can never hold the demo', async () => {
    const port = String(await freePort());
    expect(await refusal(['start', '--demo', '--port', port, ...data])).toContain(
      'Leave out --demo',
    );
  });

  it('has no demo logins, and manages staff while it serves', async () => {
    const server = await start(...data);
    expect(server.output()).not.toContain('Demo');
    for (const login of ['demo', 'operator']) {
      expect(await refusal(['staff', 'reset', login, ...data])).toMatch(/no such staff account/);
    }
    expect(await server.logIn('chief', firstPassword)).toBe('accepted');
    const newPassword = await staff('reset', 'chief');
    expect(await server.logIn('chief', firstPassword)).toBe('wrong_credentials');
    expect(await server.logIn('chief', newPassword)).toBe('accepted');
    expect(await server.stop('SIGINT')).toBe(0);
  });
});

it('says that a port is busy', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  const port = String((other.address() as AddressInfo).port);
  const message = await refusal(['start', '--port', port, '--data', join(scratch, 'unused')]);
  other.close();
  expect(message).toBe(`railhead: Port ${port} is already in use. Choose another with --port`);
});

it('names the settings that a service lacks', async () => {
  const message = await refusal(['serve', 'gateway']);
  expect(message).toContain('RAILHEAD_INTERNAL_KEY is required');
  expect(message).toContain('RAILHEAD_TICKET_URL is required');

  const url = `http://127.0.0.1:${await freePort()}`;
  const common = Object.fromEntries(message.match(/RAILHEAD_\w+_URL/g)!.map((name) => [name, url]));
  expect(
    await refusal(['serve', 'gateway'], { ...common, RAILHEAD_INTERNAL_KEY: 'k'.repeat(32) }),
  ).toContain('RAILHEAD_TOKEN_SECRET is required');
});
