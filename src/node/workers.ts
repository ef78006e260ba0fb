// "tilewave/workers" in Node. Browsers get src/workers/index.ts, which has the same exports.

import { availableParallelism } from "node:os";
import type { Model } from "../model/model.js";
import { Crew } from "../workers/crew.js";
import { solveOn, type ParallelOptions, type ParallelResult } from "../workers/parallel.js";
import type { Platform } from "../workers/platform.js";
import { Pool, type PoolOptions } from "../workers/pool.js";
import { startThread } from "./thread.js";

export type { ParallelOptions, ParallelResult } from "../workers/parallel.js";
export type { PartStats } from "../workers/wavefront.js";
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

let shared: Crew | undefined;
const crew = (): Crew => (shared ??= new Crew(node()));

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
