// Holds the open model and the latest map.
import { expose, transfer } from "comlink";
import type { Files } from "../../formats/index.js";
import { likeness, route, warningsOf } from "../../index.js";
import type { Likeness, MapData, Point, RgbaImage, Seed, ShareReached, Stats } from "../../index.js";
import { lookOf, mapOf, type Extent } from "../look.js";
import type { Brief, Reading, Source } from "../recipe/recipe.js";
import { download } from "./downloads.js";
import { Film, type Frame } from "./frames.js";
import { openSource, type Opening } from "./open.js";
import { encodePng, paint, painterOf } from "./pictures.js";
import { sceneOf } from "./scene.js";
import { mapOfStep, mayPatch, Steps, type Step } from "./steps.js";

export interface Outcome {
  readonly size: Extent & { readonly depth: number };
  /** Of the last solve. */
  readonly stats: Stats;
  readonly milliseconds: number;
  /** How many cells the last edit changed. */
  readonly changed?: number;
  /** The cells in which the job's fallback tile breaks the rules. */
  readonly patched: readonly Point[];
  readonly mayPatch: boolean;
  /** What is poor about the map. */
  readonly warnings: readonly string[];
  /** Of the first solve: the job's, and then the brief's. */
  readonly shares: readonly ShareReached[];
  /** A shortest way for each journey: the job's, and then the brief's. */
  readonly ways: readonly (readonly Point[])[];
}

/** A part of the endless world, in the open model's tiles. */
export interface WorldPart extends Extent {
  readonly cells: MapData["cells"];
  readonly seed: Seed;
}

let steps: Steps;
let files: Files;
let film: Film;
let work = new AbortController();

/** One solve runs at a time. */
function interrupt(): AbortSignal {
  work.abort();
  work = new AbortController();
  return work.signal;
}

function outcomeOf(step: Step): Outcome {
  const { options, result, milliseconds, patched, before } = step;
  const map = mapOfStep(step);
  const { width, height, depth, cells } = map;
  let first = step;
  while (first.before) first = first.before;
  const journeys = options.constraints!.filter((constraint) => constraint.kind === "reachable");
  return {
    size: { width, height, depth },
    stats: result.stats,
    milliseconds,
    changed: before && mapOfStep(before).cells.filter((tile, at) => tile !== cells[at]).length,
    patched,
    mayPatch: mayPatch(step),
    warnings: warningsOf(steps.job.model, map, options),
    shares: ("map" in first.result && first.result.shares) || [],
    ways: journeys.map((journey) => route(map, { ...journey, periodic: options.periodic }).way),
  };
}

const api = {
  async open(source: Source, reading: Reading): Promise<Opening> {
    const [opening, given] = await openSource(source, reading);
    if (opening.opened) [steps, files] = [new Steps(opening.opened), given];
    return opening;
  },
  async make(brief: Brief): Promise<Outcome> {
    const step = await steps.run(brief, interrupt());
    const outcome = outcomeOf(step);
    film = new Film(steps.job.model, step, files);
    return outcome;
  },
  abort: () => work.abort(),
  /** Why a brief gives no map, if it does not. Making it next costs nothing. */
  async objection(brief: Brief): Promise<string | undefined> {
    const { result } = await steps.run(brief, interrupt());
    return "map" in result ? undefined : result.reason;
  },
  /** The picture of another brief's map, which leaves the latest one alone. */
  async preview(brief: Brief): Promise<{ bitmap: ImageBitmap; likeness?: Likeness }> {
    const { job } = steps;
    const map = mapOfStep(await new Steps(job).run(brief, work.signal));
    const bitmap = await sceneOf(map, paint(await painterOf(map, lookOf(job.model), files)), files);
    return transfer({ bitmap, likeness: job.model.examples && likeness(job.model, map) }, [bitmap]);
  },
  async frame(position: number): Promise<Frame> {
    const frame = await film.frame(position);
    return transfer(frame, [frame.bitmap]);
  },
  /** Of the latest map, unless a part of the world is given. */
  download(path: string, scale: number, part?: WorldPart): Promise<File> {
    const { model } = steps.job;
    const look = lookOf(model);
    const map = part ? mapOf(model, part.cells, part.width, part.height) : mapOfStep(film.step);
    const seed = part?.seed ?? film.step.result.seed;
    return download(path, map, seed, { ...look, scale: scale * (look.scale ?? 1) }, files);
  },
  png: (image: RgbaImage) => encodePng(image),
};

export type MapApi = typeof api;
expose(api);
