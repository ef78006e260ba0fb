/** Work that pauses about every millisecond. Whoever drives it decides what happens in between. */
export type Task<Value> = Generator<void, Value, void>;

export function finish<Value>(task: Task<Value>): Value {
  for (;;) {
    const { done, value } = task.next();
    if (done) return value;
  }
}

/** Ends a task early, so that it gives back the kernel that it holds. */
export const cancel = (task: Task<unknown>): void => void task.return(undefined);
