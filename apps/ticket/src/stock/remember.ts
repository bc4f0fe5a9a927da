interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a map holds for a key, made and stored first if it holds nothing. */
export function remember<Key, Value>(
  memory: Memory<Key, Value>,
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = memory.get(key);
  if (value === undefined) memory.set(key, (value = make()));
  return value;
}
