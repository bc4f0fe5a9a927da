import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { byId, idSchema, instantSchema } from '../http/values.js';
import { SERVICES, type ServiceName } from '../services.js';
import { defineTopic } from './topic.js';

export const deadLetterSchema = z
  .object({
    id: idSchema,
    service: z.enum(SERVICES),
    topic: z.string(),
    message: z.string().describe('The event as it arrived'),
    reason: z.string(),
    failedAt: instantSchema,
  })
  .meta({ id: 'DeadLetter' });
export type DeadLetter = z.infer<typeof deadLetterSchema>;

export const deadLetters = defineTopic({
  name: 'dead-letters',
  summary: 'An event that a service could not handle, set aside so that the rest go on',
  schema: deadLetterSchema,
});

const inboxEndpoints = {
  deliverEvents: {
    method: 'POST',
    path: '/events/:topic',
    access: 'internal',
    summary: 'Handle events now, ahead of their copies on the bus',
    params: z.object({ topic: z.string() }),
    body: z.array(z.unknown()),
  },
  listDeadLetters: {
    method: 'GET',
    path: '/dead-letters',
    access: 'internal',
    summary: 'The oldest events that this service could not handle',
    response: z.object({ deadLetters: z.array(deadLetterSchema) }),
  },
  replayDeadLetter: {
    method: 'POST',
    path: '/dead-letters/:id/replay',
    access: 'internal',
    summary: 'Handle a dead letter again, and drop it if that works',
    params: byId,
  },
  dropDeadLetter: {
    method: 'DELETE',
    path: '/dead-letters/:id',
    access: 'internal',
    summary: 'Drop a dead letter without handling it',
    params: byId,
  },
} as const;

type InboxApi = ReturnType<typeof defineApi<typeof inboxEndpoints>>;

/** Every service serves these. */
export function inboxApi(service: ServiceName): InboxApi {
  return defineApi(service, inboxEndpoints);
}
