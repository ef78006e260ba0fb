// "tilewave/workers" in Node. Browsers get src/workers/index.ts, which has the same exports.

import { availableParallelism } from "node:os";
import type { Model } from "../model/model.js";
import type { Platform } from "../workers/platform.js";
import { Pool, type PoolOptions } from "../workers/pool.js";
import { startThread } from "./thread.js";

export type { PoolOptions, PoolStats, RegionOptions } from "../workers/pool.js";

const node = (): Platform => ({
  cores: availableParallelism(),
  start(script, { onReply, onDeath }) {
    const worker = startThread(script)
      .on("message", onReply)
      .on("error", onDeath)
      .on("exit", (code) => onDeath(new Error(`exit code ${code}`)));
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: (on) => (on ? worker.ref() : worker.unref()),
      stop: () => void worker.terminate(),
    };
  },
  later(callback, ms) {
    const timer = setTimeout(callback, ms).unref();
    return () => clearTimeout(timer);
  },
});

/** Fills regions of a `World` on several cores, and off the main thread. */
export class WorldPool<Name extends string = string> extends Pool<Name> {
  constructor(model: Model<Name>, options: PoolOptions<NoInfer<Name>> = {}) {
    super(node(), model, options);
  }
}
