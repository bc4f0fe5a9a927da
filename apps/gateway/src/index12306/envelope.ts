import type { FastifyReply } from 'fastify';
import type { Problem } from '#contracts';
import type { Translation } from './translation.js';

const BAD_REQUEST = 'A000001';
const FAILED = 'B000001';
const REMOTE_CALL_FAILED = 'C000001';

export function sendData(reply: FastifyReply, data: unknown): void {
  reply.send({ code: '0', message: null, data: data ?? null, requestId: null, success: true });
}

export function sendFailure(
  reply: FastifyReply,
  problem: Problem,
  { failsWithStatus, codeOf }: Translation,
): void {
  // Any 401 sends the client to its login page, so a wrong password must not be one.
  if (problem.code === 'unauthenticated') {
    reply.code(401).header('www-authenticate', 'Bearer').send();
    return;
  }
  if (problem.retryAfterSeconds) reply.header('retry-after', problem.retryAfterSeconds);
  const code = codeOf?.(problem) ?? generalCodeOf(problem);
  reply
    .code(failsWithStatus ? problem.status : 200)
    .send({ code, message: problem.message, data: null, requestId: null, success: false });
}

function generalCodeOf({ code, status }: Problem): string {
  if (code === 'unavailable' || code === 'provider_unavailable') return REMOTE_CALL_FAILED;
  return code === 'sold_out' || [400, 413, 422].includes(status) ? BAD_REQUEST : FAILED;
}
