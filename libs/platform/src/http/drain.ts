import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { Problem, SECOND } from '#contracts';
import { sendProblem } from './problem-filter.js';

/** Tells a calling service for how many more milliseconds this replica takes requests. */
export const LEAVING_HEADER = 'x-railhead-leaving';

const DRAIN_TIMEOUT_MS = 20 * SECOND;
const IDLE_SWEEP_MS = 50;

/**
 * Stops a server without failing a request. Closing a connection races with its next request, so
 * the server first gives notice: it serves on, but is not ready and keeps no connection alive.
 */
export class Drain {
  private closesAt: number | undefined;

  constructor(private readonly fastify: FastifyInstance) {
    fastify.addHook('onRequest', ({ url }, reply, next) => {
      if (this.closesAt === undefined || url !== '/health/ready') next();
      else sendProblem(reply, new Problem('unavailable', 'This replica is stopping'));
    });
    fastify.addHook('onSend', (_request, reply, _payload, next) => {
      if (this.closesAt !== undefined) {
        const leftMs = Math.max(0, Math.ceil(this.closesAt - performance.now()));
        reply.header('connection', 'close').header(LEAVING_HEADER, leftMs);
      }
      next();
    });
  }

  async run(noticeMs: number): Promise<void> {
    const { fastify } = this;
    this.closesAt = performance.now() + noticeMs;
    await sleep(noticeMs);
    // Node closes only the connections that are idle at first, and waits for the rest to time out.
    const sweep = setInterval(() => fastify.server.closeIdleConnections(), IDLE_SWEEP_MS);
    const deadline = setTimeout(() => fastify.server.closeAllConnections(), DRAIN_TIMEOUT_MS);
    await fastify.close();
    clearInterval(sweep);
    clearTimeout(deadline);
  }
}
