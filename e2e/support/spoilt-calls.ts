import { randomUUID } from 'node:crypto';
import { encodeCall } from '#contracts';
import type { Sample } from './sample-calls.js';

/** A value as it is spelt on the wire, since JavaScript's encoders refuse or mend the worst. */
interface Spelling {
  json: string;
  url: string;
}

export const spelt = (value: string | number): Spelling => ({
  json: JSON.stringify(value),
  url: encodeURIComponent(value),
});

const MARK = 'SPOILT';

function pathsIn(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);
}

/** Each field that the sample gives, at any depth, and each that only its schema names. */
export function fieldsOf({ endpoint, call }: Sample) {
  return (['params', 'query', 'body'] as const).flatMap((part) => {
    const shape = (endpoint[part] as any)?.shape ?? {};
    const named = Object.fromEntries(Object.keys(shape).map((key) => [key, null]));
    return pathsIn({ ...named, ...(call[part] as object) }).map((path) => [part, ...path]);
  });
}

export function encodeSample({ endpoint, call }: Sample) {
  return encodeCall(endpoint, { ...call, idempotencyKey: endpoint.idempotent && randomUUID() });
}

/** The sample's request, with one field replaced. */
export function spoil(sample: Sample, field: string[], { json, url }: Spelling) {
  const call = {
    ...sample.call,
    ...JSON.parse(JSON.stringify({ ...sample.call, bytes: undefined })),
  };
  field.slice(0, -1).reduce((parent, key) => parent[key], call)[field.at(-1)!] = MARK;
  const { path, body, ...rest } = encodeSample({ ...sample, call });
  return {
    ...rest,
    path: path.replace(MARK, () => url),
    body: typeof body === 'string' ? body.replace(`"${MARK}"`, () => json) : body,
  };
}
