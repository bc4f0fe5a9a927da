import { randomInt } from 'node:crypto';
import getPort, { portNumbers } from 'get-port';

export const LOOPBACK = '127.0.0.1';

// Below the ports given to outgoing connections, one of which could otherwise
// take a server's port while it restarts.
const LOWEST_PORT = 20_000;
const HIGHEST_PORT = 32_000;

export function freePort(): Promise<number> {
  const first = randomInt(LOWEST_PORT, HIGHEST_PORT);
  return getPort({ host: LOOPBACK, port: portNumbers(first, HIGHEST_PORT) });
}
