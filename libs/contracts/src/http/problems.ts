import { z } from 'zod';
import { ORDER_PROBLEMS } from '../order/problems.js';
import { PAY_PROBLEMS } from '../pay/problems.js';
import { TICKET_PROBLEMS } from '../ticket/problems.js';
import { USER_PROBLEMS } from '../user/problems.js';

/** Every refusal's stable code, with its HTTP status and title. */
export const PROBLEMS = {
  invalid_request: [400, 'The request is not valid'],
  idempotency_key_missing: [400, 'This call needs an Idempotency-Key header'],
  unauthenticated: [401, 'Sign in first'],
  forbidden: [403, 'Your role does not allow this'],
  not_found: [404, 'Not found'],
  idempotency_key_in_use: [409, 'A request with this Idempotency-Key is still running'],
  event_unhandled: [409, 'The event still cannot be handled'],
  payload_too_large: [413, 'The request body is too large'],
  idempotency_key_reused: [422, 'This Idempotency-Key was used for a different request'],
  rate_limited: [429, 'Too many requests'],
  internal_error: [500, 'Something went wrong on our side'],
  overloaded: [503, 'Too many requests are waiting; try again shortly'],
  unavailable: [503, 'The service is unavailable; try again shortly'],
  ...TICKET_PROBLEMS,
  ...ORDER_PROBLEMS,
  ...PAY_PROBLEMS,
  ...USER_PROBLEMS,
} as const satisfies Record<string, readonly [status: number, title: string]>;

export type ProblemCode = keyof typeof PROBLEMS;

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]).describe('Stable: programs may act on it'),
    detail: z.string().describe('The cause, in plain words'),
  })
  .meta({ id: 'Problem', description: 'An RFC 9457 problem' });
export type ProblemDocument = z.infer<typeof problemSchema>;

/** A refusal. It is returned as a value where many are expected, and thrown to end a request. */
export class Problem extends Error {
  readonly status: number;

  constructor(
    readonly code: ProblemCode,
    detail: string = PROBLEMS[code][1],
    readonly retryAfterSeconds: number | undefined = PROBLEMS[code][0] === 503 ? 1 : undefined,
  ) {
    // A sold-out train refuses thousands a second, and a refusal's stack helps nobody.
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    super(detail);
    Error.stackTraceLimit = limit;
    this.status = PROBLEMS[code][0];
  }

  toJSON(): ProblemDocument {
    const { code, status, message } = this;
    const title = PROBLEMS[code][1];
    return { type: `urn:railhead:problem:${code}`, title, status, code, detail: message };
  }
}
