// "tilewave/workers" in browsers. Node gets src/node/workers.ts, which has the same exports.

import type { Model } from "../model/model.js";
import { Crew } from "./crew.js";
import { solveOn, type ParallelOptions, type ParallelResult } from "./parallel.js";
import type { Platform } from "./platform.js";
import { Pool, type PoolOptions } from "./pool.js";

export type { ParallelOptions, ParallelResult } from "./parallel.js";
export type { PartStats } from "./wavefront.js";
export type { PoolOptions, PoolStats, RegionOptions } from "./pool.js";

// A Web Worker that ends without an error tells nobody. But the locks that it held are then released, so each
// holds one for life and the page waits for it. Locks exist on https and localhost.
const HOLD_LOCK = `
  const lock = "tilewave " + crypto.getRandomValues(new Uint32Array(4));
  navigator.locks?.request(lock, () => new Promise(() => postMessage(lock))).catch(() => {});`;

const browser = (): Platform => ({
  cores: navigator.hardwareConcurrency || 1,
  start(script, { onReply, onDeath }) {
    const url = URL.createObjectURL(
      new Blob([script, "tilewave.serve(self);", HOLD_LOCK], { type: "text/javascript" }),
    );
    const worker = new Worker(url);
    worker.onmessage = ({ data }) =>
      typeof data === "string" ? navigator.locks.request(data, () => onDeath(new Error("it ended"))) : onReply(data);
    worker.onerror = (event) => {
      event.preventDefault();
      onDeath(new Error(event.message ?? "it could not start; a Content-Security-Policy must allow worker-src blob:"));
    };
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: () => {},
      stop() {
        worker.terminate();
        URL.revokeObjectURL(url);
      },
    };
  },
  later(callback, ms) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
});

let shared: Crew | undefined;
const crew = (): Crew => (shared ??= new Crew(browser()));

/** Makes one large map on several cores. Their number does not change it. */
export const solveParallel = <Name extends string>(
  model: Model<Name>,
  options: ParallelOptions<NoInfer<Name>>,
): Promise<ParallelResult<Name>> => solveOn(crew(), model, options) as Promise<ParallelResult<Name>>;

/** Fills regions of a `World` on several cores, and off the main thread. */
export class WorldPool<Name extends string = string> extends Pool<Name> {
  constructor(model: Model<Name>, options: PoolOptions<NoInfer<Name>> = {}) {
    super(crew(), model, options);
  }
}
