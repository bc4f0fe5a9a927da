import { z } from 'zod';
import type { Endpoint, Problem } from '#contracts';
import type { Exchange } from './exchange.js';

/** One of index12306's endpoints, in terms of ours. */
export interface Translation<Input = unknown> {
  method: 'GET' | 'POST';
  url: string;
  /** Our nearest endpoint. A request is admitted and bounded as a call to that one would be. */
  admitAs: Endpoint;
  /** The query of a GET, or the JSON body of a POST. */
  input?: z.ZodType<Input>;
  /** For a caller that reads only the HTTP status, which is otherwise 200 for a failure too. */
  failsWithStatus?: true;
  /** An error code particular to this endpoint. */
  codeOf?: (problem: Problem) => string | undefined;
  /** Gives the envelope's `data`, or throws a `Problem`. */
  answer(input: Input, exchange: Exchange): Promise<unknown>;
}

/** Types `answer` by `input`. */
export function translation<Input>(definition: Translation<Input>): Translation {
  return definition;
}

/** The Java server reads "2" and 2 alike, and scripts rely on it. */
export const integerSchema = z.union(
  [z.int(), z.string().regex(/^\d+$/).transform(Number)],
  'Give a whole number',
);

/** An absent field, null and "" all mean that nothing was given. */
export function ifGiven<Output>(schema: z.ZodType<Output>): z.ZodType<Output | undefined> {
  return z.preprocess(
    (value) => (value === '' ? undefined : (value ?? undefined)),
    schema.optional(),
  );
}

/** Reads a code as the value at that place in a list. */
export function codedSchema<Value>(values: readonly Value[]): z.ZodType<Value> {
  return integerSchema
    .refine((code) => code in values, 'There is no such code')
    .transform((code) => values[code] as Value);
}
