import { badInput, checkBoolean, checkKeys, show } from "../../arguments.js";
import type { Model } from "../model.js";
import { adjacentModel, type AdjacentOptions } from "./adjacent.js";
import { rulesByLayer } from "./layers.js";
import type { Samples } from "./sample.js";
import { isSideView } from "./side-view.js";

/** By default the sample neither wraps nor turns. */
export interface LearnOptions extends Pick<AdjacentOptions, "topology" | "symmetry" | "periodicInput" | "tags"> {
  /** From 0, which copies large parts of the sample, to 1, which mixes small ones. 0.5 by default. */
  readonly novelty?: number;
  /** Keeps things at their height: sky above and ground below. By default that is seen from the sample. */
  readonly upright?: boolean;
}

export const DEFAULT_NOVELTY = 0.5;

export const checkNovelty = (novelty: unknown): number =>
  typeof novelty === "number" && novelty >= 0 && novelty <= 1
    ? novelty
    : badInput(`novelty must be a number from 0 to 1, not ${show(novelty)}`);

/** Makes a model whose maps are like the sample: its parts, in their proportions, arranged anew. */
export function learn(sample: Samples, options: LearnOptions = {}): Model {
  checkKeys(options, "the options of learn", ["novelty", "upright", "topology", "symmetry", "periodicInput", "tags"]);
  const { novelty = DEFAULT_NOVELTY, upright, ...reading } = options;
  const model = adjacentModel(sample, { ...reading, contextSensitive: true });
  const { grids } = model.examples!;
  const seemsUpright = (): boolean =>
    model.topology.name === "cube" || grids.every((grid) => isSideView(grid, model.tiles.length));
  const examples = {
    grids,
    novelty: checkNovelty(novelty),
    upright: checkBoolean(upright ?? seemsUpright(), "upright"),
  };
  return { ...model, kind: "learned", rules: rulesByLayer(model), examples };
}
