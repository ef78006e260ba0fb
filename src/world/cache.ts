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
