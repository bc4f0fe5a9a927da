import { z } from 'zod';
import { deadLetterSchema } from '../events/inbox-api.js';
import { defineTopic, type EventOf } from '../events/topic.js';
import { roleSchema } from '../http/caller.js';
import { defineApi } from '../http/endpoint.js';
import { idSchema, instantSchema, pageFields, pagingSchema } from '../http/values.js';
import { SERVICES } from '../services.js';

const actionFields = {
  id: idSchema,
  at: instantSchema,
  accountId: idSchema,
  role: roleSchema,
  action: z.string().describe('The name of the call in the API reference, such as cancelRun'),
  method: z.string(),
  path: z.string(),
  details: z
    .record(z.string(), z.unknown())
    .describe('Some fields of the request and its answer; never a secret or a document'),
  outcome: z
    .string()
    .describe("`done`, a problem's code, or `started` while the result is not known"),
};

export const staffActed = defineTopic({
  name: 'staff-acted',
  summary: 'A member of staff has started a write. A second event with its id gives the outcome',
  schema: z.object(actionFields),
});
export type StaffActed = EventOf<typeof staffActed>;

const actionSchema = z
  .object({
    ...actionFields,
    username: z.string().describe('Empty for the railhead command, which has no account'),
  })
  .meta({ id: 'StaffAction' });
export type StaffAction = z.infer<typeof actionSchema>;

const access = ['operator'] as const;
const byDeadLetter = z.object({ service: z.enum(SERVICES), id: idSchema });

export const oversightApi = defineApi('user', {
  listActions: {
    method: 'GET',
    path: '/operator/actions',
    access,
    summary: 'What staff have changed, or tried to, newest first',
    query: pagingSchema.extend({ accountId: idSchema.optional() }),
    response: z.object({ actions: z.array(actionSchema), ...pageFields }),
  },
  listAllDeadLetters: {
    method: 'GET',
    path: '/operator/dead-letters',
    access,
    summary: 'Events that could not be handled: the oldest 100 of each service',
    response: z.object({
      deadLetters: z.array(deadLetterSchema),
      unreachable: z.array(z.enum(SERVICES)).describe('Services that did not answer'),
    }),
  },
  retryDeadLetter: {
    method: 'POST',
    path: '/operator/dead-letters/:service/:id/retry',
    access,
    summary: 'Handle a dead letter again, and drop it if that works',
    params: byDeadLetter,
    refusals: ['event_unhandled'],
  },
  discardDeadLetter: {
    method: 'DELETE',
    path: '/operator/dead-letters/:service/:id',
    access,
    summary: 'Drop a dead letter for good, without handling it',
    params: byDeadLetter,
  },
});
