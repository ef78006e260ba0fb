/** Makes a model of files: it learns from samples, and takes tile sets as they are. */
import { checkChoice } from "../arguments.js";
import {
  adjacentModel,
  overlappingModel,
  type AdjacentOptions,
  type Model,
  type OverlappingOptions,
  type Sample,
} from "../index.js";
import { readClassicTileset, type ClassicOptions } from "./classic/tileset.js";
import { Cutter, type TileSize } from "./cut.js";
import { DESCRIPTIONS, readGrid, type Input } from "./input.js";
import { within } from "./place.js";
import { fail, type Files } from "./source.js";
import type { TiledMapOptions } from "./tiled/read-map.js";
import { readWangSet } from "./tiled/wang.js";
import { readVoxTiles, type VoxTilesOptions } from "./vox/tiles.js";

export interface ReadOptions
  extends OverlappingOptions, AdjacentOptions, ClassicOptions, TiledMapOptions, VoxTilesOptions {
  /**
   * By default pixels and voxels are "overlapping", as is any sample given `n` or `ground`, and other samples are
   * "adjacent". "tiled" reads the Wang set of a Tiled map, or the models of a .vox file as tiles.
   */
  readonly model?: Model["kind"];
  /** Cuts pictures into tiles of this many pixels. */
  readonly tileSize?: TileSize;
  /** The Wang set to read: the first one by default. */
  readonly wangSet?: string;
}

type Key = keyof ReadOptions;

const LEARNING: Key[] = ["symmetry", "periodicInput", "weights", "contextSensitive"];
const LEARNERS = {
  overlapping: { learn: overlappingModel, keys: [...LEARNING, "n", "ground"] as Key[] },
  adjacent: { learn: adjacentModel, keys: [...LEARNING, "topology"] as Key[] },
};
/** The options that say how a file becomes a grid. */
export const OF_SAMPLE: Partial<Record<Input["kind"], Key[]>> = {
  picture: ["tileSize"],
  "tiled-map": ["layers", "empty", "images"],
};
const VOX_TILES: Key[] = ["match", "rotate", "weights", "rules"];

export const READ_KEYS: Key[] = [
  ...new Set<Key>([
    "model",
    "n",
    "ground",
    "topology",
    ...LEARNING,
    "tileSize",
    "layers",
    "empty",
    "images",
    "subset",
    "wangSet",
    ...VOX_TILES,
  ]),
];

export const pick = (options: ReadOptions, keys: readonly Key[]): ReadOptions =>
  Object.fromEntries(keys.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])));

/** An option that would change nothing is a mistake that the user should hear of. */
export function refuseOthers(name: string, options: ReadOptions, keys: readonly Key[], what: string): void {
  const other = READ_KEYS.find((key) => options[key] !== undefined && key !== "model" && !keys.includes(key));
  if (other) fail(name, `the option "${other}" does not apply to ${what}`);
}

/** Refuses what does not suit a file of rules, which takes only the options in `keys`. */
export function checkRuleOptions(name: string, options: ReadOptions, keys: readonly Key[], what: string): void {
  if ((options.model ?? "tiled") !== "tiled")
    fail(name, `the ${options.model} model learns from a sample, and this is ${what}`);
  refuseOthers(name, options, keys, what);
}

/** A sample that is already in memory. */
export interface GivenSample {
  readonly name: string;
  readonly kind: "given";
  readonly sample: Sample;
}

export async function learn(
  inputs: readonly (Input | GivenSample)[],
  files: Files,
  options: ReadOptions,
): Promise<Model> {
  const place = [...new Set(inputs.map(({ name }) => name))].join(", ");
  const isFine = inputs.every(({ kind }) => kind === "vox" || (kind === "picture" && options.tileSize === undefined));
  const wantsWindows = options.n !== undefined || options.ground !== undefined;
  const kind = options.model ?? (wantsWindows || (isFine && !options.topology) ? "overlapping" : "adjacent");
  if (kind === "tiled") fail(place, "a sample holds no tile set; use the overlapping or the adjacent model");
  const { learn, keys } = LEARNERS[kind];
  const ofSamples = inputs.flatMap((input) => (input.kind === "given" ? [] : (OF_SAMPLE[input.kind] ?? [])));
  refuseOthers(place, options, [...keys, ...ofSamples], `the ${kind} model of this sample`);

  const cutter = options.tileSize === undefined ? undefined : new Cutter(options.tileSize);
  const samples: Sample[] = [];
  for (const input of inputs) {
    if (input.kind === "given") samples.push(input.sample);
    else if (input.kind === "picture") samples.push(cutter?.cut(input.name, input.image) ?? input.image);
    else samples.push(await readGrid(input, files, options));
  }
  return within(place, () => learn({ samples }, pick(options, keys)));
}

/** Reads any input but a job file. Several inputs are several samples or, as .vox files, the tiles of one set. */
export async function modelOf(inputs: readonly Input[], files: Files, options: ReadOptions): Promise<Model> {
  if (options.model !== undefined) checkChoice(options.model, "model", ["overlapping", "adjacent", "tiled"]);
  const [input] = inputs;
  const { name, kind } = input;
  const alone = inputs.length === 1;
  const wantsRules = options.model === "tiled" || options.wangSet !== undefined;
  if (alone && kind === "classic") {
    checkRuleOptions(name, options, ["subset"], DESCRIPTIONS[kind]);
    return readClassicTileset(input, files, options);
  }
  if (alone && (kind === "tiled-tileset" || (kind === "tiled-map" && wantsRules))) {
    checkRuleOptions(name, options, ["wangSet", "images"], "a Wang set");
    return readWangSet(input, files, { set: options.wangSet, images: options.images });
  }
  const impliesTiles = !alone && options.model === undefined && options.n === undefined;
  if (inputs.every((each) => each.kind === "vox") && (wantsRules || impliesTiles)) {
    checkRuleOptions(name, options, VOX_TILES, "a set of voxel tiles");
    return readVoxTiles(
      inputs.filter((each) => "bytes" in each),
      pick(options, VOX_TILES),
    );
  }
  return learn(inputs, files, options);
}
