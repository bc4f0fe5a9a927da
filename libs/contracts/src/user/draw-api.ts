import { z } from 'zod';
import { defineApi } from '../http/endpoint.js';
import { byId, idSchema, pageFields, pagingSchema, typedText } from '../http/values.js';

const drawSchema = z
  .object({
    id: idSchema,
    name: z.string(),
    size: z.int().describe('How many numbers there are, counting from 0'),
    entrants: z.int(),
    closed: z.boolean(),
  })
  .meta({ id: 'Draw' });
export type Draw = z.infer<typeof drawSchema>;

const numberSchema = z.string().describe('Padded with zeros, such as 007');

const access = ['operator'] as const;

export const drawApi = defineApi('user', {
  listDraws: {
    method: 'GET',
    path: '/draws',
    summary: 'Number draws, newest first, each with your number if you have entered',
    query: pagingSchema,
    response: z.object({
      draws: z.array(drawSchema.extend({ number: numberSchema.nullable() })),
      ...pageFields,
    }),
  },
  enterDraw: {
    method: 'POST',
    path: '/draws/:id/entries',
    summary: 'Take the next number of a draw',
    description: 'Asking again gives the same number, also once the draw is closed.',
    params: byId,
    response: z.object({ number: numberSchema }),
    refusals: ['draw_closed'],
  },
  openDraw: {
    method: 'POST',
    path: '/operator/draws',
    access,
    summary: 'Open a draw. Its numbers are shuffled once, and repeat in that order',
    body: z.object({ name: typedText(100), size: z.int().min(1).max(100_000).default(1000) }),
    status: 201,
    response: drawSchema,
  },
  listHolders: {
    method: 'GET',
    path: '/operator/draws/:id/numbers/:number/holders',
    access,
    summary: 'The accounts that hold a number',
    params: byId.extend({ number: typedText(20).regex(/^\d{1,6}$/) }),
    query: pagingSchema,
    response: z.object({
      holders: z.array(
        z.object({
          accountId: idSchema,
          username: z.string().nullable().describe('Null once the account is deleted'),
        }),
      ),
      ...pageFields,
    }),
  },
  closeDraw: {
    method: 'POST',
    path: '/operator/draws/:id/close',
    access,
    summary: 'Close a draw to new entrants',
    params: byId,
    response: drawSchema,
  },
});
