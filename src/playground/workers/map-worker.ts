// Holds the open model and the latest map.
import type { Area, Stats } from "../../index.js";
import { lookOf } from "../look.js";
import type { Pin, Plan, Reading, Source } from "../recipe/recipe.js";
import { download, type Format } from "./downloads.js";
import { Film } from "./frames.js";
import { openSource, type Opened } from "./open.js";
import { expose } from "./rpc.js";
import { mapOfStep, Steps, type MapOptions } from "./steps.js";

export interface Outcome {
  /** Those of the first solve, without the pins. */
  readonly options: MapOptions;
  /** Those of the last solve. */
  readonly stats: Stats;
  readonly milliseconds: number;
  /** Why a job's fallback tile had to be used. */
  readonly patched?: string;
}

let steps: Steps;
let film: Film;
let work = new AbortController();

/** One solve runs at a time. */
function interrupt(): AbortSignal {
  work.abort();
  work = new AbortController();
  return work.signal;
}

const api = {
  async open(source: Source, reading: Reading): Promise<Opened> {
    const opened = await openSource(source, reading);
    steps = new Steps(opened);
    return opened;
  },
  async make(plan: Plan): Promise<Outcome> {
    const step = await steps.run(plan, interrupt());
    mapOfStep(step);
    film = new Film(steps.job.model, step);
    const { result, milliseconds } = step;
    const patched = result.status === "patched" ? result.reason : undefined;
    return { options: steps.optionsOf(plan), stats: result.stats, milliseconds, patched };
  },
  abort: () => work.abort(),
  fit: (plan: Plan, area: Area, pins: readonly Pin[]) => steps.fit(plan, area, pins, interrupt()),
  frame: (position: number) => film.frame(position),
  download(format: Format, scale: number): Promise<File> {
    const look = lookOf(film.model);
    return download(format, mapOfStep(film.step), film.step.result.seed, { ...look, scale: scale * (look.scale ?? 1) });
  },
};

export type MapApi = typeof api;
expose(api);
