import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { useScratch } from '../scratch.fixture.js';
import { freePort, LOOPBACK } from './free-port.js';
import { startProcess, type ProcessOptions } from './running-process.js';

const scratch = useScratch();

async function accepts(port: number) {
  const socket = connect(port, LOOPBACK);
  await once(socket, 'connect');
  socket.destroy();
  return true;
}

async function startListener(preamble = '', options: Partial<ProcessOptions> = {}) {
  const port = await freePort();
  const running = await startProcess({
    name: 'Listener',
    command: process.execPath,
    args: ['-e', `${preamble}; net.createServer().listen(process.env.PORT, '${LOOPBACK}')`],
    env: { PORT: String(port) },
    logFile: scratch('logs/listener.log'),
    isReady: () => accepts(port),
    ...options,
  });
  return { running, port };
}

test('a process is asked to stop', async () => {
  const { running, port } = await startListener(`process.on('SIGTERM', () => process.exit(7))`);
  await running.stop();
  expect(await running.exited).toEqual({ code: 7, signal: null });
  await expect(accepts(port)).rejects.toThrow('ECONNREFUSED');
});

test('a process that will not stop is killed', async () => {
  const { running } = await startListener(`process.on('SIGTERM', () => {})`, { stopTimeoutMs: 50 });
  await running.stop();
  expect(await running.exited).toEqual({ code: null, signal: 'SIGKILL' });
});

test('a killed process restarts', async () => {
  const { running, port } = await startListener();
  const { pid } = running;
  await running.kill();
  await running.restart();
  expect(running.pid).not.toBe(pid);
  expect(await accepts(port)).toBe(true);
  await running.stop();
});

test('an early end is reported with the end of the log', async () => {
  await expect(startListener(`console.error('no such disk'); process.exit(3)`)).rejects.toThrow(
    /Listener ended with status 3 before it was ready[^]*no such disk$/,
  );
});

test('a readiness check that hangs still times out', async () => {
  await expect(
    startListener('', { isReady: () => new Promise(() => undefined), startTimeoutMs: 100 }),
  ).rejects.toThrow('Listener was not ready after 0.1 s');
});

describe('with a parent of its own', () => {
  // The child keeps a connection to the test, which ends with whatever the child has to say.
  async function startFamily(parentPreamble: string) {
    const server = createServer().listen(0, LOOPBACK);
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const child = `
      process.on('SIGINT', () => socket.end('interrupted'));
      process.on('SIGTERM', () => socket.end('asked to stop'));
      const socket = net.connect(${port}, '${LOOPBACK}');
      socket.on('close', () => process.exit());`;
    const options = { command: process.execPath, args: ['-e', child], logFile: scratch('log') };
    const parentScript = `
      import { startProcess } from '#stack';
      const starting = startProcess({ ...${JSON.stringify(options)}, isReady: async () => true });
      ${parentPreamble}`;
    const parent = spawn(process.execPath, ['--input-type=module', '-e', parentScript], {
      detached: true,
    });
    const [socket] = await once(server, 'connection');
    server.close();
    return { parent, lastWords: socket.toArray().then((chunks: Buffer[]) => chunks.join('')) };
  }

  test('the child dies when the parent is killed', async () => {
    const { parent, lastWords } = await startFamily('');
    parent.kill('SIGKILL');
    expect(await lastWords).toBe('');
  });

  test('Ctrl-C reaches the parent alone', async () => {
    const { parent, lastWords } = await startFamily(
      `process.on('SIGINT', async () => (await starting).stop())`,
    );
    process.kill(-parent.pid!, 'SIGINT');
    expect(await lastWords).toBe('asked to stop');
  });
});
