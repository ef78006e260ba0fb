import { cancel, type Task } from "../../task.js";

/** Bounds a series of searches by their pauses. Those count work, not time, so every machine gives the same answer. */
export class Budget {
  constructor(private pauses: number) {}

  /** What a task returns, or undefined if it takes more than `most` pauses, or more than are left. */
  run<Value>(task: Task<Value>, most = Infinity): Value | undefined {
    try {
      for (; most > 0 && this.pauses > 0; most--) {
        this.pauses--;
        const { done, value } = task.next();
        if (done) return value;
      }
      return undefined;
    } finally {
      cancel(task);
    }
  }
}
