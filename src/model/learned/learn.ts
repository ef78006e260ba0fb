import { badInput, checkKeys, show } from "../../arguments.js";
import { readWrapping } from "../../topology/space.js";
import { FRAME_SIDES, type LessonOptions } from "../lessons/data.js";
import { axisOf } from "../lessons/frame.js";
import { LESSON_KEYS, withLessons } from "../lessons/lessons.js";
import type { Model } from "../model.js";
import { adjacentModel, type AdjacentOptions } from "./adjacent.js";
import { rulesByLayer } from "./layers.js";
import type { Samples } from "./sample.js";

/** By default the sample neither wraps nor turns. */
export interface LearnOptions
  extends LessonOptions, Pick<AdjacentOptions, "topology" | "symmetry" | "periodicInput" | "tags"> {
  /** From 0, which copies large parts of the sample, to 1, which mixes small ones. 0.5 by default. */
  readonly novelty?: number;
}

export const DEFAULT_NOVELTY = 0.5;

export const checkNovelty = (novelty: unknown): number =>
  typeof novelty === "number" && novelty >= 0 && novelty <= 1
    ? novelty
    : badInput(`novelty must be a number from 0 to 1, not ${show(novelty)}`);

/** Makes a model whose maps are like the sample: its parts, in their proportions, arranged anew. */
export function learn(sample: Samples, options: LearnOptions = {}): Model {
  const readingKeys = ["topology", "symmetry", "periodicInput", "tags"];
  checkKeys(options, "the options of learn", ["novelty", "upright", ...LESSON_KEYS, ...readingKeys]);
  const { novelty = DEFAULT_NOVELTY, topology, symmetry, periodicInput = false, tags } = options;
  const pairs = adjacentModel(sample, { topology, symmetry, periodicInput, tags, contextSensitive: true });
  const wrap = readWrapping(periodicInput, "periodicInput");
  const wrapping = FRAME_SIDES.filter((side) => wrap[axisOf(side)]);
  const examples = { ...pairs.examples!, novelty: checkNovelty(novelty) };
  return withLessons({ ...pairs, kind: "learned", rules: rulesByLayer(pairs), examples }, options, wrapping);
}
