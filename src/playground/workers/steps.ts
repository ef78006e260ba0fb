// From a brief to a map, by the solves that recipe/calls.ts lists.
import type { Job } from "../../formats/index.js";
import { solveAsync, type Point, type Result, type TileMap } from "../../index.js";
import { extentOf, gridOf } from "../look.js";
import { constraintsOf, optionsOf, solvesOf, type MapOptions } from "../recipe/calls.js";
import { isWithin, MAX_CELLS, type Brief } from "../recipe/recipe.js";
import { checkPixels } from "./pictures.js";

export interface Step {
  readonly options: MapOptions;
  readonly result: Result;
  readonly milliseconds: number;
  /** The step that this one edits. */
  readonly before?: Step;
  /** The cells that hold the job's fallback tile against the rules, whichever step put it there. */
  readonly patched: readonly Point[];
}

export const firstOf = (step: Step): Step => (step.before ? firstOf(step.before) : step);

/** An edit that cannot keep the rules is refused, unless the map could not be made without breaking them either. */
export const mayPatch = (step: Step): boolean => firstOf(step).patched.length > 0;

export class Steps {
  /** The steps of the latest brief, each with what it was made from, so that an edit costs one solve. */
  private readonly known: { key: string; step: Step }[] = [];

  constructor(readonly job: Job) {}

  /** The last step of a brief, or the first that gave no map. */
  async run(brief: Brief, signal: AbortSignal): Promise<Step> {
    const base = optionsOf(brief, this.job);
    this.checkSize(base);
    let step: Step | undefined;
    for (const [index, { seed, areas, calls }] of solvesOf(brief, this.job).entries()) {
      if (step && !("map" in step.result)) break;
      const key = JSON.stringify(brief.edits[index - 1] ?? { ...brief, edits: [] });
      if (this.known[index]?.key !== key) {
        const constraints = [...(base.constraints ?? []), ...constraintsOf(calls(), step && mapOfStep(step))];
        const options = { ...base, seed, constraints, fallback: !step || mayPatch(step) ? base.fallback : undefined };
        const start = performance.now();
        const result = await solveAsync(this.job.model, { ...options, signal });
        signal.throwIfAborted();
        // Outside its areas the map stays as it is, with its faults, and the solver does not look at those.
        const kept = step && areas ? step.patched.filter((cell) => !areas.some((area) => isWithin(area, cell))) : [];
        const patched = result.status === "patched" ? [...kept, ...result.patched] : kept;
        const next = { options, result, milliseconds: performance.now() - start, before: step, patched };
        this.known.splice(index, Infinity, { key, step: next });
      }
      step = this.known[index].step;
    }
    return step!;
  }

  private checkSize(options: MapOptions): void {
    if (options.width * options.height * (options.depth ?? 1) > MAX_CELLS) {
      throw new Error("The playground makes maps of up to 512×512 cells. The library and the World tab go further.");
    }
    const { width, height } = extentOf(gridOf(this.job.model), options);
    checkPixels("this map", width, height);
  }
}

/** Throws in plain words if a step gave no map. */
export function mapOfStep({ result }: Step): TileMap {
  if ("map" in result) return result.map;
  const verdict = result.status === "impossible" ? "No such map exists" : "No map was found; another seed may help";
  throw new Error(`${verdict}: ${result.reason}`);
}
