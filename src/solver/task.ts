/** Work that pauses about every millisecond. Whoever drives it decides what happens in between. */
export type Task<Value> = Generator<void, Value, void>;

export function finish<Value>(task: Task<Value>): Value {
  for (;;) {
    const { done, value } = task.next();
    if (done) return value;
  }
}
