// The part of a recipe that makes the endless world from a model, before its edits.
import type { Job } from "../../formats/index.js";
import type { Model, Seed } from "../../index.js";
import { isSideView } from "../../world/options.js";
import { Call, neverCalls, optionsOf, playerOf, shareCalls } from "./calls.js";
import { demandsOf, type Journey, type Recipe } from "./recipe.js";

export interface WorldBrief extends Pick<Recipe, "shares" | "nevers"> {
  readonly seed: Seed;
  /** Left out, the library chooses. */
  readonly height?: number;
  /** Its player gets eastward for ever. Only a strip can promise that. */
  readonly journey?: Journey;
}

function heightOf(recipe: Recipe, job: Job): number | undefined {
  const { model } = job;
  if (!isSideView(model)) return undefined;
  if (model.ground) return optionsOf(recipe, job).height;
  // In version 0.2.0 a side view was a plane too. It stays one while it has pins from then above or below the strip.
  const rows = model.examples!.grids[0].height;
  return recipe.worldEdits.flat().some(({ y }) => y < 0 || y >= rows) ? Infinity : undefined;
}

export function worldBriefOf(recipe: Recipe, job: Job): WorldBrief {
  const [{ nevers, journey }, height] = [demandsOf(recipe), heightOf(recipe, job)];
  const isStrip = isSideView(job.model) && height !== Infinity;
  return { seed: optionsOf(recipe, job).seed, height, shares: recipe.shares, nevers, ...(isStrip && { journey }) };
}

export const worldCalls = ({ shares, nevers, journey }: WorldBrief, model: Model): Call[] => [
  ...shareCalls(shares, model),
  ...neverCalls(nevers, model),
  ...(journey ? [new Call("reachable", playerOf(journey, model))] : []),
];
