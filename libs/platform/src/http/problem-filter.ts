import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Problem } from '#contracts';
import { isPassingFault } from '../database/faults.js';
import { Log, messageOf } from '../log.js';

export function sendProblem(reply: FastifyReply, problem: Problem): void {
  if (problem.retryAfterSeconds) reply.header('retry-after', problem.retryAfterSeconds);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.code(problem.status).type('application/problem+json').send(JSON.stringify(problem));
}

/** Answers every error as a problem, and logs those that are our fault. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse(), reportedProblemOf(error, this.log));
  }
}

export function reportedProblemOf(error: unknown, log: Log): Problem {
  const problem = problemOf(error);
  if (problem !== error && problem.code === 'internal_error') log.error('A request failed', error);
  return problem;
}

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
