import { once } from 'node:events';
import { createServer } from 'node:net';
import type { GatewayAddress } from '#stack';

/** The gateway starts last, so this saves waiting for everything else only to fail. */
export async function requireFreeAddress({ host, port }: GatewayAddress): Promise<void> {
  const probe = createServer((socket) => socket.destroy());
  try {
    await once(probe.listen(port, host), 'listening');
  } catch (error) {
    throw new Error(explain(error as NodeJS.ErrnoException, host, port), { cause: error });
  }
  await once(probe.close(), 'close');
}

function explain({ code, message }: NodeJS.ErrnoException, host: string, port: number): string {
  if (code === 'EADDRINUSE') return `Port ${port} is already in use. Choose another with --port`;
  if (code === 'EACCES') return `This user may not open port ${port}. Choose another with --port`;
  return `Cannot listen on ${host} (${message}). Give one of this machine's addresses with --host`;
}
