const pinned = new WeakMap<object, Buffer>();

/** Encodes a value once, for every answer and event that will carry it. It must not change after. */
export function pinJson<Value extends object>(value: Value): Readonly<Value> {
  pinned.set(value, Buffer.from(JSON.stringify(value)));
  return value;
}

function pinnedBytes(value: unknown): Buffer | undefined {
  return typeof value === 'object' && value ? pinned.get(value) : undefined;
}

/** JSON in UTF-8. Nothing is encoded again of a pinned value, or of an object's pinned field. */
export function jsonBytes(value: object | string): Buffer {
  const whole = pinnedBytes(value);
  if (whole) return whole;
  if (typeof value === 'object' && !Array.isArray(value)) {
    for (const [key, field] of Object.entries(value)) {
      const bytes = pinnedBytes(field);
      if (bytes) return withField(JSON.stringify({ ...value, [key]: undefined }), key, bytes);
    }
  }
  return Buffer.from(JSON.stringify(value));
}

const CLOSE = Buffer.from('}');

function withField(object: string, key: string, field: Buffer): Buffer {
  const start = object === '{}' ? '{' : `${object.slice(0, -1)},`;
  return Buffer.concat([Buffer.from(`${start}${JSON.stringify(key)}:`), field, CLOSE]);
}

/** Joins JSON values, or lists of them, with a control character that JSON cannot hold. */
export function joinBytes(parts: readonly Buffer[], separator: '\n' | '\f'): Buffer {
  const joined = Buffer.allocUnsafe(parts.reduce((size, part) => size + part.length + 1, 0));
  const mark = separator.charCodeAt(0);
  let end = 0;
  for (const part of parts) {
    joined.set(part, end);
    end += part.length;
    joined[end++] = mark;
  }
  return joined.subarray(0, -1);
}
