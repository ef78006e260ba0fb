// What is poor about a map, or about all the maps of a model, though they obey its rules.

import { defaultSize } from "../model/default-size.js";
import { exampleOf } from "../model/example-of.js";
import type { Samples } from "../model/learned/sample.js";
import { lapsesOf } from "../model/lessons/lapses.js";
import { LIKE_IN_SIZE } from "../model/lessons/lessons.js";
import { compare, likeness, middleOf, type Likeness } from "../model/likeness.js";
import { checkMap, type MapData } from "../model/map.js";
import { checkModel, type Model } from "../model/model.js";
import { readWrapping } from "../topology/space.js";
import type { SolveOptions } from "./options.js";
import { solve } from "./solve.js";

export interface Appraisal {
  /** Left out for a tile set, which has no example, and where no trial map was found. */
  readonly likeness?: Likeness;
  readonly warnings: readonly string[];
}

/** More trials take longer, and make it rarer that a sound example is blamed for bad luck. */
const TRIAL_SEEDS = [1, 2, 3, 4];
/** The example is blamed if this share of its trials are poor. */
const MOST_TRIALS = 3 / 4;
/** Trial maps have the default size, up to this side. */
const MOST_TRIAL_SIDE = { flat: 96, solid: 32 };
/** From this share on, a map counts as a copy or a blank. Maps of real levels stay well below it. */
const NEARLY_ALL = 0.9;
/** From this share at one offset on, a map is the example, moved. One that is far larger is not. */
const MOVED = 0.7;

type Faults = Pick<Likeness, "blank" | "copied" | "shifted">;

const isBlank = ({ blank }: Faults): boolean => blank >= NEARLY_ALL;
/** A user who asks for no novelty may want the example moved. */
const isBlankOrCopy = ({ examples }: Model, measures: Faults): boolean =>
  isBlank(measures) || measures.copied >= NEARLY_ALL || (measures.shifted >= MOVED && (examples?.novelty ?? 0) > 0);

/** Rounded for showing. */
export function meanOf(all: readonly Likeness[]): Likeness {
  const mean = (key: keyof Likeness): number =>
    Number((all.reduce((sum, each) => sum + each[key], 0) / all.length).toFixed(3));
  return {
    tiles: mean("tiles"),
    windows: mean("windows"),
    copied: mean("copied"),
    broken: mean("broken"),
    shifted: mean("shifted"),
    blank: mean("blank"),
  };
}

function warningOf({ kind }: Model, poor: readonly Likeness[], trialCount: number): string {
  const [copies, blanks] = [!poor.every(isBlank), poor.some(isBlank)];
  const often = poor.length === trialCount ? "only" : "mostly";
  const outcome = [...(copies ? ["copies of itself"] : []), ...(blanks ? ["blank maps"] : [])].join(" and ");
  const advice = copies
    ? "add more samples, or draw its parts again in other arrangements, with plain ground between them"
    : "draw several whole things in it, each with plain ground on every side";
  const subject = kind === "learned" ? "the example is too small or rigid: it" : `with the ${kind} model the example`;
  return `${subject} gives ${often} ${outcome}; ${kind === "learned" ? "" : "try the learned model, or "}${advice}`;
}

/** Judges the example itself, by a few maps without constraints. */
export function judgeModel(model: Model): Appraisal {
  const example = exampleOf(model);
  if (!example) return { warnings: [] };
  const most = model.topology.name === "cube" ? MOST_TRIAL_SIDE.solid : MOST_TRIAL_SIDE.flat;
  const { width = 1, height = 1, depth = 1 } = defaultSize(model);
  const size = { width: Math.min(width, most), height: Math.min(height, most), depth: Math.min(depth, most) };
  const trials: Likeness[] = [];
  for (const seed of TRIAL_SEEDS) {
    const result = solve(model, { ...size, seed });
    if (result.status !== "solved") break;
    trials.push(likeness(example, result.map));
  }
  if (trials.length === 0) return { warnings: [] };
  const poor = trials.filter((each) => isBlankOrCopy(model, each));
  const warnings = poor.length >= MOST_TRIALS * trials.length ? [warningOf(model, poor, trials.length)] : [];
  return { likeness: meanOf(trials), warnings };
}

/** The middle of a map, of at most this side, is measured first. A map is hardly poor unless that is half so. */
const GLANCE_SIDE = 24;
/** A larger example seldom gives only copies, and searching it for them takes about as long as the solve. */
const MOST_SEARCHED_CELLS = 2 ** 18;

function isSuspect(example: Model | Samples, map: MapData): boolean {
  const { width, height, cells } = middleOf({ ...map, numbers: [...map.tiles.keys()], hex: false }, GLANCE_SIDE);
  const { blank, copied, exampleCells } = compare(example, { ...map, width, height, cells: Uint16Array.from(cells) });
  const isSearched = exampleCells <= MOST_SEARCHED_CELLS;
  return (
    blank >= NEARLY_ALL / 2 ||
    (isSearched && (map.cells.length <= LIKE_IN_SIZE * exampleCells || copied() >= NEARLY_ALL / 2))
  );
}

/** A poor map may be due to its seed, its size or its constraints, so the example is blamed only if it also fails its trials. */
function ofLikeness(model: Model, example: Model | Samples, map: MapData, isFree: boolean): string[] {
  // Measuring takes a fifth as long as solving, so a sound map gets only a glance.
  if (!isSuspect(example, map)) return [];
  const { blank, copied, shifted, exampleCells } = compare(example, map);
  const isMuchLarger = map.cells.length > LIKE_IN_SIZE * exampleCells;
  const measures = { blank, copied: copied(), shifted: isMuchLarger ? 0 : shifted() };
  if (!isBlankOrCopy(model, measures)) return [];
  const { warnings } = judgeModel(model);
  if (warnings.length > 0 || !isFree || !(isBlank(measures) || model.kind === "learned")) return [...warnings];
  return [`this map is ${isBlank(measures) ? "blank" : "a copy of the example"}; try another seed or size`];
}

/**
 * Says what is poor about a map that `solve` made with these options, such as that it is blank or a copy.
 * Without a map, it judges the model's example by a few maps of its own.
 */
export function warningsOf<Name extends string>(
  model: Model<Name>,
  map?: MapData,
  { periodic = false, constraints = [], outside }: SolveOptions<NoInfer<Name>> = {},
): string[] {
  checkModel(model);
  if (!map) return [...judgeModel(model).warnings];
  checkMap(map, "the map");
  const example = exampleOf(model);
  if (!example) return [];
  const warnings = ofLikeness(model, example, map, constraints.length === 0);
  if (model.examples?.lessons && map.tiles === model.tiles && constraints.length === 0 && outside === undefined) {
    const lapses = lapsesOf(model, map, { ...map, topology: model.topology, wrap: readWrapping(periodic, "periodic") });
    if (lapses.length > 0) warnings.push(`unlike the example, ${lapses.join(", and ")}; try another seed or size`);
  }
  if (periodic === true && model.examples?.upright) {
    const axes = model.topology.name === "cube" ? "x and y" : "x";
    warnings.push(
      `the example has a top and a bottom, so a map that wraps upward may lose its ground; wrap only ${axes}`,
    );
  }
  return warnings;
}
