import { checkWatchers } from "../arguments.js";
import { showArea } from "../constraints/areas.js";
import { TilewaveError } from "../errors.js";
import { toleranceOf } from "../goals/correction.js";
import type { Model } from "../model/model.js";
import { readSpec, type SolveOptions } from "../solver/options.js";
import { cutUp } from "../solver/parts/cut.js";
import type { PartDone } from "../solver/parts/solve-part.js";
import { wholeOf } from "../solver/parts/whole.js";
import type { Result } from "../solver/result.js";
import { Run } from "../solver/run.js";
import { ASYNC_KEYS, inSlices, type AsyncOptions } from "../solver/solve.js";
import { countWorkers } from "./count.js";
import type { Client, Crew } from "./crew.js";
import { setupOfMap } from "./setup.js";
import { Wavefront, type PartStats } from "./wavefront.js";
import type { Refusal, Setup } from "./worker.js";

export interface ParallelOptions<Name extends string = string> extends AsyncOptions<Name> {
  /** The most that run at once. By default, one for each core, up to 8. It does not change the map. */
  readonly workers?: number;
}

export type ParallelResult<Name extends string = string> = Result<Name> & {
  /** Left out if the map was not made in parts. It is then the one that `solve` gives. */
  readonly parts?: PartStats;
};

type Watchers = Pick<AsyncOptions, "signal"> & Required<Pick<AsyncOptions, "onProgress">>;

/** False if a part was stuck. */
async function solveParts(
  crew: Crew,
  front: Wavefront,
  { setup, workers, signal, onProgress }: Watchers & { setup: Setup; workers: number },
): Promise<boolean> {
  let isOver = false;
  let [resolve, reject]: ((value: never) => void)[] = [];
  const ending = new Promise<boolean>((...settlers) => ([resolve, reject] = settlers));
  function end(settle: (value: never) => void, value: unknown): void {
    isOver = true;
    settle(value as never);
  }
  function accept(index: number, reply: PartDone | Refusal): void {
    if (isOver) return;
    try {
      if ("code" in reply) throw new TilewaveError(reply.code, reply.message);
      if (!front.accept(index, reply)) end(resolve, false);
      else if (front.done === 1) end(resolve, true);
      else onProgress(front.done);
    } catch (error) {
      end(reject, error);
    }
  }
  const client: Client = {
    setup,
    workers,
    hasErrand: () => !isOver && front.hasReady,
    take() {
      const job = front.take();
      return {
        job,
        name: showArea(job.core),
        isWanted: () => !isOver,
        done: (reply: PartDone | Refusal) => accept(job.index, reply),
        fail: (error) => end(reject, error),
      };
    },
  };
  const abort = (): void => end(reject, signal!.reason);
  signal?.addEventListener("abort", abort);
  try {
    crew.serve(client);
    return await ending;
  } finally {
    signal?.removeEventListener("abort", abort);
    crew.release(client, true);
  }
}

export async function solveOn(crew: Crew, model: Model, options: ParallelOptions): Promise<ParallelResult> {
  const spec = readSpec(model, options, [...ASYNC_KEYS, "workers"]);
  const { signal, onProgress: tell = () => {}, workers: asked, ...solveOptions } = options;
  checkWatchers(signal, tell);
  const workers = countWorkers(crew.platform.cores, asked);
  let told = 0;
  const onProgress = (done: number): void => tell((told = Math.max(told, done)));

  const run = new Run(spec);
  const whole = wholeOf(spec, run.translation);
  const parts = whole && cutUp(whole.problem, whole.rim);
  const setup = parts && setupOfMap(model, { ...(solveOptions as SolveOptions), seed: spec.seed });
  if (!whole || !parts || !setup) return inSlices(run, signal, onProgress);

  const front = new Wavefront(run, whole, parts);
  if (await solveParts(crew, front, { setup, workers, signal, onProgress })) {
    const result = run.solved();
    const missesShare = result.shares?.some(({ wanted, missedBy }) => Math.abs(missedBy) > toleranceOf(wanted));
    if (!missesShare && !(model.examples?.lessons && run.isPoor(result))) {
      onProgress(1);
      return { ...result, parts: front.stats };
    }
  }
  // One solve has more ways out, and can say why there is no map.
  return inSlices(new Run(spec), signal, onProgress);
}
