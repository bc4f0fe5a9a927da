import type { FastifyInstance } from 'fastify';
import { SECOND } from '#contracts';

const DRAIN_TIMEOUT_MS = 20 * SECOND;
const IDLE_SWEEP_MS = 50;

/** Node closes only the connections that are idle at first, and waits for the rest to time out. */
export async function drain(fastify: FastifyInstance): Promise<void> {
  const sweep = setInterval(() => fastify.server.closeIdleConnections(), IDLE_SWEEP_MS);
  const deadline = setTimeout(() => fastify.server.closeAllConnections(), DRAIN_TIMEOUT_MS);
  await fastify.close();
  clearInterval(sweep);
  clearTimeout(deadline);
}
