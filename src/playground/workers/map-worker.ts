// Holds the open model and the latest map.
import { expose, transfer } from "comlink";
import type { Files } from "../../formats/index.js";
import { likeness } from "../../index.js";
import type { Likeness, MapData, RgbaImage, Seed } from "../../index.js";
import { lookOf, mapOf, type Extent } from "../look.js";
import type { Brief, Reading, Source } from "../recipe/recipe.js";
import { download } from "./downloads.js";
import { Film, type Frame } from "./frames.js";
import { openSource, type Opening } from "./open.js";
import { outcomeOf, type Outcome } from "./outcome.js";
import { encodePng, paint, painterOf } from "./pictures.js";
import { sceneOf } from "./scene.js";
import { sizeOnPage } from "./sizes.js";
import { mapOfStep, Steps } from "./steps.js";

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

const api = {
  async open(source: Source, reading: Reading, hasFormerSize = false): Promise<Opening> {
    const [opening, given] = await openSource(source, reading);
    if (!opening.opened) return opening;
    const { model, options } = opening.opened;
    const opened = { ...opening.opened, options: { ...sizeOnPage(model, hasFormerSize), ...options } };
    [steps, files] = [new Steps(opened), given];
    return { ...opening, opened };
  },
  async make(brief: Brief): Promise<Outcome> {
    const step = await steps.run(brief, interrupt());
    const outcome = outcomeOf(steps.job.model, step);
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
