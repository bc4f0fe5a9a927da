import { z } from 'zod';

const schemas = new WeakMap<z.ZodType, z.ZodType>();

/** The same schema as generated code, which accepts valid input several times faster. */
export function compiled<Schema extends z.ZodType>(schema: Schema): Schema {
  let fast = schemas.get(schema);
  if (!fast) schemas.set(schema, (fast = z.compile(schema)));
  return fast as Schema;
}
