import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Problem, type ProblemDocument } from '#contracts';
import type { RequestLog } from '../monitoring/request-log.js';

export function sendProblem(reply: FastifyReply, problem: Problem): void {
  if (problem.retryAfterSeconds) reply.header('retry-after', problem.retryAfterSeconds);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.code(problem.status).type('application/problem+json').send(JSON.stringify(problem));
}

/** Answers every error as a problem, and logs those that are our fault. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly requests: RequestLog) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    sendProblem(reply, this.requests.report(error, reply.request.visit));
  }
}

export type RefusalPage = (problem: ProblemDocument) => string;

@Catch(Problem)
export class RefusalPageFilter implements ExceptionFilter {
  constructor(private readonly page: RefusalPage) {}

  catch(problem: Problem, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    if (problem.retryAfterSeconds) reply.header('retry-after', problem.retryAfterSeconds);
    reply.code(problem.status).type('text/html; charset=utf-8').send(this.page(problem.toJSON()));
  }
}
