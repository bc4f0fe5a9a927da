import type { z } from 'zod';
import { causeSchema, type Cause } from '../http/cause.js';

/** A stream of events. Each may arrive twice, and in any order. */
export interface Topic<Event = unknown> {
  name: string;
  summary: string;
  schema: z.ZodType<Event>;
}

export type EventOf<T> = T extends Topic<infer Event> ? Event : never;

/** Any event may name its cause: in its JSON, so that it survives however events are packed. */
export function defineTopic<Schema extends z.ZodObject>(
  topic: Omit<Topic, 'schema'> & { schema: Schema },
): Topic<z.output<Schema> & { cause?: Cause }> {
  const schema: z.ZodType = topic.schema.extend({ cause: causeSchema.optional() });
  return { ...topic, schema: schema as z.ZodType<z.output<Schema> & { cause?: Cause }> };
}
