interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a `Map` or a `WeakMap` holds for a key, which is made and stored if there is nothing yet. */
export function remember<Key, Value>(store: Store<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  let value = store.get(key);
  if (value === undefined) store.set(key, (value = make()));
  return value;
}

/** Holds a fixed number of values, and drops the one that has gone unused the longest. */
export class Cache<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  get(key: string, make: () => Value): Value {
    const { values } = this;
    const value = values.get(key) ?? make();
    values.delete(key);
    values.set(key, value);
    if (values.size > this.capacity) values.delete(values.keys().next().value!);
    return value;
  }
}
