import { z } from 'zod';
import type { Carriage, Formation } from '../seats/index.js';
import { identifier } from './fields.js';

export const setSchema = z
  .array(z.union([identifier, z.array(identifier).max(4)]))
  .min(1)
  .max(64);

/** Numbers a set's carriages from 01. One that isn't described is left out. */
export function formationOf(
  set: z.infer<typeof setSchema>,
  carriages: Readonly<Record<string, Carriage>>,
): Formation {
  const described = new Map(Object.entries(carriages));
  return set.flatMap((parts, index) =>
    [parts].flat().flatMap((part) => {
      const carriage = described.get(part);
      return carriage ? [{ number: String(index + 1).padStart(2, '0'), carriage }] : [];
    }),
  );
}
