import type { z } from 'zod';

/** A stream of events. Each may arrive twice, and in any order. */
export interface Topic<Event = unknown> {
  name: string;
  summary: string;
  schema: z.ZodType<Event>;
}

export type EventOf<T> = T extends Topic<infer Event> ? Event : never;

export function defineTopic<Event>(topic: Topic<Event>): Topic<Event> {
  return topic;
}
