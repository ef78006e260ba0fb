import { checkWatchers } from "../arguments.js";
import type { Model } from "../model/model.js";
import { readSpec, SOLVE_KEYS, type SolveOptions } from "./options.js";
import type { Result } from "./result.js";
import { Run } from "./run.js";
import { cancel, finish } from "../task.js";

/** Generates a map. Bad input throws a `TilewaveError`; a map that cannot be found is a status. */
export function solve<Name extends string>(model: Model<Name>, options: SolveOptions<NoInfer<Name>>): Result<Name> {
  return finish(new Run(readSpec(model, options)).task()) as Result<Name>;
}

export interface AsyncOptions<Name extends string = string> extends SolveOptions<Name> {
  /** Aborting rejects the promise with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the share of the map that is done, from 0 to 1. It never goes down, so it stands still after a restart. */
  readonly onProgress?: (done: number) => void;
}

export const ASYNC_KEYS = [...SOLVE_KEYS, "signal", "onProgress"];

const SLICE_MS = 8;

/**
 * Unlike a timer, a message is not delayed by browsers. A fresh channel each time lets Node run its timers too.
 * Some hosts, such as older Cloudflare Workers, have only timers.
 */
const nextTurn = (): Promise<void> =>
  new Promise((resolve) => {
    if (typeof MessageChannel === "undefined") return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** The same map as `solve` gives, found in slices that leave the event loop free. */
export async function solveAsync<Name extends string>(
  model: Model<Name>,
  options: AsyncOptions<NoInfer<Name>>,
): Promise<Result<Name>> {
  const spec = readSpec(model, options, ASYNC_KEYS);
  const { signal, onProgress = () => {} } = options;
  checkWatchers(signal, onProgress);
  return (await inSlices(new Run(spec), signal, onProgress)) as Result<Name>;
}

export async function inSlices(
  run: Run,
  signal: AbortSignal | undefined,
  onProgress: (done: number) => void,
): Promise<Result> {
  const task = run.task();
  try {
    for (let done = 0, sliceEnd = performance.now() + SLICE_MS; ;) {
      const step = task.next();
      if (step.done) {
        if ("map" in step.value) onProgress(1);
        return step.value;
      }
      if (performance.now() < sliceEnd) continue;
      onProgress((done = Math.max(done, run.session.live?.progress ?? 0)));
      await nextTurn();
      signal?.throwIfAborted();
      sliceEnd = performance.now() + SLICE_MS;
    }
  } finally {
    cancel(task);
  }
}
