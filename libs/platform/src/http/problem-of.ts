import { HttpException } from '@nestjs/common';
import { Problem } from '#contracts';
import { isPassingFault } from '../database/faults.js';
import { messageOf } from '../log.js';

export function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const status = statusOf(error);
  if (status === 404) return new Problem('not_found', 'There is no such route');
  if (status === 413) return new Problem('payload_too_large');
  if (status < 500) return new Problem('invalid_request', messageOf(error));
  return new Problem(isPassingFault(error) ? 'unavailable' : 'internal_error');
}

/** Nest and Fastify refuse some requests before any handler sees them. */
function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  const { code = '', statusCode = 500 } = (error ?? {}) as { code?: unknown; statusCode?: number };
  return String(code).startsWith('FST_') ? statusCode : 500;
}
