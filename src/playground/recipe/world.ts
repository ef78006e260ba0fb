// The part of a recipe that makes the endless world from a model, before its edits.
import type { Job } from "../../formats/index.js";
import type { Seed } from "../../index.js";
import { isSideView } from "../../world/options.js";
import { optionsOf } from "./calls.js";
import type { Recipe, Share } from "./recipe.js";

export interface WorldBrief {
  readonly seed: Seed;
  /** Left out, the library chooses. */
  readonly height?: number;
  readonly shares: readonly Share[];
}

function heightOf(recipe: Recipe, job: Job): number | undefined {
  const { model } = job;
  if (!isSideView(model)) return undefined;
  if (model.ground) return optionsOf(recipe, job).height;
  // In version 0.2.0 a side view was a plane too. It stays one while it has pins from then above or below the strip.
  const rows = model.examples!.grids[0].height;
  return recipe.worldEdits.flat().some(({ y }) => y < 0 || y >= rows) ? Infinity : undefined;
}

export const worldBriefOf = (recipe: Recipe, job: Job): WorldBrief => ({
  seed: optionsOf(recipe, job).seed,
  height: heightOf(recipe, job),
  shares: recipe.shares,
});
