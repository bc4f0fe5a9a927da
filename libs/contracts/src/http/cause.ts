import { z } from 'zod';

export const causeSchema = z
  .object({
    requestId: z.string().describe('As in the X-Request-Id header and the logs'),
    traceparent: z.string().optional().describe('W3C trace context, while tracing is on'),
  })
  .describe('The request that led to this, if one did');

/** Handed on with each call and event, so that logs and traces can follow a request. */
export type Cause = z.infer<typeof causeSchema>;

export const REQUEST_ID_HEADER = 'x-request-id';
