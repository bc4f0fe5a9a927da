import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { Replica } from './replica.js';

test('a connection in steady use is replaced after five seconds', async () => {
  const server = createServer((request, response) => response.end(`${request.socket.remotePort}`));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const replica = new Replica(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const now = jest.spyOn(Date, 'now');
  const connectionAt = async (seconds: number) => {
    now.mockReturnValue(1e12 + seconds * 1000);
    const { body } = await replica.send({ method: 'GET', path: '/', headers: {} });
    await nextTurn();
    return body.toString();
  };
  try {
    const first = await connectionAt(0);
    expect(await connectionAt(4)).toBe(first);
    expect(await connectionAt(6)).not.toBe(first);
  } finally {
    now.mockRestore();
    await replica.close();
    server.close();
  }
});
