import type { Worker } from "node:worker_threads";
import { startThread } from "../thread.js";
import type { Breaches, Demands, Surroundings } from "./check-chunk.js";
import script from "./check-chunk.ts?worker-source";

/** Checks chunks on another core. It gives nothing if it has died or could not start, so that the caller does the work. */
export class CheckThread {
  private worker?: Worker;
  /** The oldest first, which is the order of the answers. */
  private readonly waiting: ((breaches?: Breaches) => void)[] = [];

  constructor(demands: Demands) {
    try {
      this.worker = startThread(script)
        .on("message", (breaches: Breaches) => this.waiting.shift()?.(breaches))
        .on("error", () => this.stop())
        .on("exit", () => this.stop());
    } catch {
      // Node's permission model can forbid threads.
    }
    this.worker?.postMessage(demands);
  }

  async check(chunk: Surroundings): Promise<Breaches | undefined> {
    if (!this.worker) return undefined;
    this.worker.postMessage(chunk);
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}
