/** What `generate` and `check` say of how maps compare with their example. */
import { exampleOf } from "../formats/model.js";
import { likeness, solve, type Likeness, type MapData, type Model, type Samples, type SolveOptions } from "../index.js";
import { compare } from "../model/likeness.js";
import { createCells } from "../model/map.js";
import { boxOfSize, volume } from "../topology/geometry.js";
import { copyTiles } from "../world/grid.js";
import { defaultSize } from "../model/default-size.js";

export interface Verdict {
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

const isBlank = ({ blank }: Likeness): boolean => blank >= NEARLY_ALL;
const isPoor = (measures: Likeness): boolean => isBlank(measures) || measures.copied >= NEARLY_ALL;

/** Rounded for showing. */
function meanOf(all: readonly Likeness[]): Likeness {
  const mean = (key: keyof Likeness): number =>
    Number((all.reduce((sum, each) => sum + each[key], 0) / all.length).toFixed(3));
  return { tiles: mean("tiles"), windows: mean("windows"), copied: mean("copied"), blank: mean("blank") };
}

function warningOf({ kind }: Model, poor: readonly Likeness[], trialCount: number): string {
  const [copies, blanks] = [!poor.every(isBlank), poor.some(isBlank)];
  const often = poor.length === trialCount ? "only" : "mostly";
  const outcome = [...(copies ? ["copies of itself"] : []), ...(blanks ? ["blank maps"] : [])].join(" and ");
  const advice = copies
    ? "add more samples, or draw its parts again in other arrangements, with plain ground between them"
    : "draw several whole things in it, each with plain ground on every side";
  const subject = kind === "learned" ? "the example is too small or rigid: it" : `with the ${kind} model the example`;
  return `${subject} gives ${often} ${outcome}; ${kind === "learned" ? "" : "try --model learned, or "}${advice}`;
}

/** Judges the example itself, by a few maps without constraints. */
export function judgeModel(model: Model): Verdict {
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
  const poor = trials.filter(isPoor);
  const warnings = poor.length >= MOST_TRIALS * trials.length ? [warningOf(model, poor, trials.length)] : [];
  return { likeness: meanOf(trials), warnings };
}

/** The middle of a map, of at most this side, is measured first. A map is hardly poor unless that is half so. */
const GLANCE_SIDE = 24;
/** A larger example seldom gives only copies, and searching it for them takes about as long as the solve. */
const MOST_SEARCHED_CELLS = 2 ** 18;

function isSuspect(example: Model | Samples, map: MapData): boolean {
  const side = (length: number): number => Math.min(length, GLANCE_SIDE);
  const size = { width: side(map.width), height: side(map.height), depth: map.depth };
  // Rows of hexagons keep their parity.
  const box = { ...size, x: (map.width - size.width) >> 1, y: ((map.height - size.height) >> 2) * 2, z: 0 };
  const cells = createCells(map.tiles.length, volume(size));
  copyTiles(box, { box: boxOfSize(map), cells: map.cells }, { box, cells });
  const { blank, copied, exampleCells } = compare(example, { ...map, ...size, cells });
  return blank >= NEARLY_ALL / 2 || (exampleCells <= MOST_SEARCHED_CELLS && copied() >= NEARLY_ALL / 2);
}

/**
 * A poor map may be due to its seed, its size or its constraints, so the example is blamed only if it also fails its
 * trials. Measuring takes a fifth as long as solving, so unless the measures are `shown`, a sound map gets only a glance.
 */
export function judgeMap(
  model: Model,
  map: MapData,
  { periodic, constraints = [] }: SolveOptions,
  shown: boolean,
): Verdict {
  const example = exampleOf(model);
  if (!example) return { warnings: [] };
  const measures = shown || isSuspect(example, map) ? meanOf([likeness(example, map)]) : undefined;
  const warnings: string[] = [];
  if (measures && isPoor(measures)) {
    warnings.push(...judgeModel(model).warnings);
    if (warnings.length + constraints.length === 0 && (isBlank(measures) || model.kind === "learned"))
      warnings.push(`this map is ${isBlank(measures) ? "blank" : "a copy of the example"}; try another seed or size`);
  }
  if (periodic === true && model.examples?.upright) {
    const axes = model.topology.name === "cube" ? "xy" : "x";
    warnings.push(
      `the example has a top and a bottom, so a map that wraps upward may lose its ground; use --periodic-axes ${axes}`,
    );
  }
  return { likeness: measures, warnings };
}

export function describeLikeness({ tiles, windows, copied }: Likeness): string {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  return `maps are ${percent(tiles)} like the example in tiles and ${percent(windows)} in small windows, and ${percent(copied)} copied`;
}
