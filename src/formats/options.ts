/** The options of reading, for all formats and models. */
import type { AdjacentOptions, LearnOptions, Model, OverlappingOptions, SolveOptions } from "../index.js";
import { LESSON_KEYS } from "../model/lessons/lessons.js";
import type { ClassicOptions } from "./classic/tileset.js";
import type { KitOptions } from "./gltf/kit.js";
import type { LdtkOptions } from "./ldtk/read.js";
import { CUT_KEYS } from "./sheet/cut-sheet.js";
import type { PictureTilesOptions } from "./sheet/tiles.js";
import { fail } from "./source.js";
import type { TiledMapOptions } from "./tiled/read-map.js";
import type { VoxTilesOptions } from "./vox/tiles.js";

export interface Job {
  readonly model: Model;
  /** What a job file says about the solve. Of the other files, only a glTF kit says anything. */
  readonly options: Partial<SolveOptions>;
  /** From `loadJob`: what was left out of the input, and why. */
  readonly warnings?: readonly string[];
}

export interface ReadOptions
  extends
    LearnOptions,
    OverlappingOptions,
    AdjacentOptions,
    ClassicOptions,
    LdtkOptions,
    TiledMapOptions,
    VoxTilesOptions,
    KitOptions,
    PictureTilesOptions {
  /**
   * By default pixels are "overlapping" and other samples are "learned", unless an option is given that only another
   * model takes. "tiled" reads the Wang set of a Tiled map, or pictures or the models of a .vox file as tiles.
   */
  readonly model?: Model["kind"];
  /** What stands between the cells of text or CSV: one character, "tab", "space", or "none" for a drawing. */
  readonly separator?: string;
  /** The Wang set to read, or for Godot a terrain of the set or its number: the first one by default. */
  readonly wangSet?: string;
}

export type Key = keyof ReadOptions;

export const MODEL_KINDS: readonly Model["kind"][] = ["learned", "overlapping", "adjacent", "tiled"];

/** The options that say how a model's examples are imitated. */
export const OF_EXAMPLES: Key[] = ["novelty", "upright", ...LESSON_KEYS];
export const OF_CLASSIC_MODELS: Key[] = ["symmetry", "periodicInput", "weights", "contextSensitive"];
export const PICTURE_TILE_KEYS: Key[] = [...CUT_KEYS, "autotile", "tolerance", "rotate", "weights"];
export const VOX_TILE_KEYS: Key[] = ["match", "rotate", "weights", "rules"];
export const KIT_KEYS: Key[] = ["cellSize", "rotate", "weights"];
/** The options that say how a file becomes a map. */
export const MAP_KEYS = [...CUT_KEYS, "separator", "levels", "layers", "objects", "empty", "images"] as const;

export const READ_KEYS: Key[] = [
  ...new Set<Key>([
    ...(["model", "tags", "n", "ground", "topology", "subset", "wangSet"] as const),
    ...OF_EXAMPLES,
    ...OF_CLASSIC_MODELS,
    ...MAP_KEYS,
    ...PICTURE_TILE_KEYS,
    ...VOX_TILE_KEYS,
    ...KIT_KEYS,
  ]),
];

export const pick = (options: ReadOptions, keys: readonly Key[]): ReadOptions =>
  Object.fromEntries(keys.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])));

export const givesAny = (options: ReadOptions, keys: readonly Key[]): boolean =>
  keys.some((key) => options[key] !== undefined);

/** An option that would change nothing is a mistake that the user should hear of. */
export function refuseOthers(name: string, options: ReadOptions, keys: readonly Key[], what: string): void {
  const other = READ_KEYS.find((key) => options[key] !== undefined && !["model", "tags", ...keys].includes(key));
  if (other) fail(name, `the option "${other}" does not apply to ${what}`);
}

/** Refuses what does not suit a file of rules, which takes only the options in `keys`. */
export function checkRuleOptions(name: string, options: ReadOptions, keys: readonly Key[], what: string): void {
  if ((options.model ?? "tiled") !== "tiled")
    fail(name, `the ${options.model} model learns from a sample, and this is ${what}`);
  refuseOthers(name, options, keys, what);
}
