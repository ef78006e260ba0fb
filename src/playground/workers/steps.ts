// From a plan to a map: one solve of the whole, then one for each edit. recipe/code.ts writes the same calls as text.
import type { Job } from "../../formats/index.js";
import { inpaint, pin, solveAsync } from "../../index.js";
import type { Area, Constraint, Result, Seed, SolveOptions, TileMap } from "../../index.js";
import { gridOf } from "../look.js";
import { isWithin, pinsOf, seedOfEdit, type Edit, type Pin, type Plan } from "../recipe/recipe.js";
import { checkPixels } from "./pictures.js";

export type MapOptions = SolveOptions & { readonly width: number; readonly height: number; readonly seed: Seed };

export interface Step {
  readonly options: MapOptions;
  readonly result: Result;
  readonly milliseconds: number;
}

const MAX_CELLS = 512 ** 2;

export class Steps {
  /** The steps of the latest plan, each with what it was made from, so that an edit costs one solve. */
  private readonly known: { key: string; step: Step }[] = [];

  constructor(readonly job: Job) {}

  optionsOf({ settings }: Plan): MapOptions {
    const options = { seed: 1, ...this.job.options, ...settings } as MapOptions;
    const { width, height, depth = 1 } = options;
    if (width * height * depth > MAX_CELLS) {
      throw new Error("The playground makes maps of up to 512×512 cells. The library and the World tab go further.");
    }
    const { cellWidth, pitch } = gridOf(this.job.model);
    checkPixels("this map", width * cellWidth, height * pitch);
    return options;
  }

  /** The last step of a plan, or the first that gave no map. */
  async run(plan: Plan, signal: AbortSignal): Promise<Step> {
    const base = this.optionsOf(plan);
    const pinned = (pins: readonly Pin[]): Constraint[] => pins.map(({ name, ...at }) => pin(name, at));
    const solveStep = async (index: number, from: unknown, seed: Seed, more: Constraint[]): Promise<Step> => {
      const key = JSON.stringify(from);
      if (this.known[index]?.key === key) return this.known[index].step;
      const options = { ...base, seed, constraints: [...(base.constraints ?? []), ...more] };
      const start = performance.now();
      const result = await solveAsync(this.job.model, { ...options, signal });
      const step = { options, result, milliseconds: performance.now() - start };
      signal.throwIfAborted();
      this.known.splice(index, Infinity, { key, step });
      return step;
    };
    let step = await solveStep(0, [plan.settings, plan.pins], base.seed, pinned(plan.pins));
    for (const [index, edit] of plan.edits.entries()) {
      if (!("map" in step.result)) break;
      const constraints = [inpaint(step.result.map, edit.area), ...pinned(edit.pins)];
      step = await solveStep(index + 1, edit, seedOfEdit(base.seed, index), constraints);
    }
    return step;
  }

  /** The edit that makes room for new pins around `area`, and leaves as much of the map as it can. */
  async fit(plan: Plan, area: Area, added: readonly Pin[], signal: AbortSignal): Promise<Edit> {
    const { width, height } = this.optionsOf(plan);
    const held = pinsOf(plan).filter((old) => !added.some(({ x, y }) => x === old.x && y === old.y));
    for (let margin = this.job.model.window.width; ; margin *= 2) {
      const [x, y] = [Math.max(0, area.x - margin), Math.max(0, area.y - margin)];
      const right = Math.min(width, area.x + area.width + margin);
      const bottom = Math.min(height, area.y + area.height + margin);
      const room = { x, y, width: right - x, height: bottom - y };
      const edit = { area: room, pins: [...held.filter((old) => isWithin(room, old)), ...added] };
      const { result } = await this.run({ ...plan, edits: [...plan.edits, edit] }, signal);
      if ("map" in result) return edit;
      if (room.width === width && room.height === height) throw new Error(`That pin does not fit: ${result.reason}`);
    }
  }
}

/** Throws in plain words if a step gave no map. */
export function mapOfStep({ result }: Step): TileMap {
  if ("map" in result) return result.map;
  const verdict = result.status === "impossible" ? "No such map exists" : "No map was found; another seed may help";
  throw new Error(`${verdict}: ${result.reason}`);
}
