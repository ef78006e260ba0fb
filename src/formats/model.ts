/** Makes a model of files: it learns from samples, and takes tile sets as they are. */
import { checkChoice } from "../arguments.js";
import {
  adjacentModel,
  learn,
  overlappingModel,
  type AdjacentOptions,
  type LearnOptions,
  type Model,
  type OverlappingOptions,
  type Sample,
  type Samples,
} from "../index.js";
import { withTags } from "../model/tags.js";
import { readClassicTileset, type ClassicOptions } from "./classic/tileset.js";
import { Cutter, type TileSize } from "./cut.js";
import { DESCRIPTIONS, readGrid, type Input } from "./input.js";
import type { LdtkOptions } from "./ldtk/read.js";
import { within } from "./place.js";
import { fail, type Files } from "./source.js";
import { joinTiledSamples } from "./tiled/extras.js";
import { readWangSet } from "./tiled/wang.js";
import { readVoxTiles, type VoxTilesOptions } from "./vox/tiles.js";

export interface ReadOptions
  extends LearnOptions, OverlappingOptions, AdjacentOptions, ClassicOptions, LdtkOptions, VoxTilesOptions {
  /**
   * By default pixels are "overlapping" and other samples are "learned", unless an option is given that only another
   * model takes. "tiled" reads the Wang set of a Tiled map, or the models of a .vox file as tiles.
   */
  readonly model?: Model["kind"];
  /** Cuts pictures into tiles of this many pixels. */
  readonly tileSize?: TileSize;
  /** The Wang set to read: the first one by default. */
  readonly wangSet?: string;
}

type Key = keyof ReadOptions;

export const MODEL_KINDS: readonly Model["kind"][] = ["learned", "overlapping", "adjacent", "tiled"];

/** The options that say how a model's examples are imitated. */
export const OF_EXAMPLES: Key[] = ["novelty", "upright"];
const CLASSIC: Key[] = ["symmetry", "periodicInput", "weights", "contextSensitive"];
const LEARNERS = {
  learned: { make: learn, keys: [...OF_EXAMPLES, "symmetry", "periodicInput", "topology"] as Key[] },
  overlapping: { make: overlappingModel, keys: [...CLASSIC, "n", "ground"] as Key[] },
  adjacent: { make: adjacentModel, keys: [...CLASSIC, "topology"] as Key[] },
};
/** The options that say how a file becomes a grid. */
export const OF_SAMPLE: Partial<Record<Input["kind"], Key[]>> = {
  picture: ["tileSize"],
  "tiled-map": ["layers", "empty", "images"],
  ldtk: ["levels", "layers", "empty", "images"],
};
const VOX_TILES: Key[] = ["match", "rotate", "weights", "rules"];

export const READ_KEYS: Key[] = [
  ...new Set<Key>([
    "model",
    "tags",
    "n",
    "ground",
    "topology",
    ...OF_EXAMPLES,
    ...CLASSIC,
    "tileSize",
    "levels",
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

const givesAny = (options: ReadOptions, keys: readonly Key[]): boolean =>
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

/** Applies the option `tags` to rules that were read. */
export const tagged = (name: string, model: Model, { tags }: ReadOptions): Model =>
  within(name, () => withTags(model, tags));

/** A sample that is already in memory. */
export interface GivenSample {
  readonly name: string;
  readonly kind: "given";
  readonly sample: Sample;
}

type SampleInput = Input | GivenSample;

/** With "classic", which version 1 jobs have, every sample gets a classic model and that model's own defaults. */
export type Defaults = "classic" | "current";

const isPixels = ({ kind }: SampleInput, { tileSize }: ReadOptions): boolean =>
  kind === "picture" && tileSize === undefined;

function chooseKind(inputs: readonly SampleInput[], options: ReadOptions, defaults: Defaults): Model["kind"] {
  if (options.model) return options.model;
  if (givesAny(options, ["n", "ground"])) return "overlapping";
  if (givesAny(options, OF_EXAMPLES)) return "learned";
  const isClassic =
    defaults === "classic" ||
    givesAny(options, ["weights", "contextSensitive"]) ||
    inputs.every((input) => isPixels(input, options));
  if (!isClassic) return "learned";
  const isFine = inputs.every((input) => input.kind === "vox" || isPixels(input, options));
  return isFine && !options.topology ? "overlapping" : "adjacent";
}

const samplesByModel = new WeakMap<Model, Samples>();

/** What the maps of a model that was read can be compared with: its examples, or else the samples that it came from. */
export const exampleOf = (model: Model): Model | Samples | undefined =>
  model.examples ? model : samplesByModel.get(model);

export async function modelOfSamples(
  inputs: readonly SampleInput[],
  files: Files,
  options: ReadOptions,
  defaults: Defaults = "current",
): Promise<Model> {
  const place = [...new Set(inputs.map(({ name }) => name))].join(", ");
  const kind = chooseKind(inputs, options, defaults);
  if (kind === "tiled") fail(place, "a sample holds no tile set; use the learned, overlapping or adjacent model");
  const { make, keys } = LEARNERS[kind];
  const ofSamples = inputs.flatMap((input) => (input.kind === "given" ? [] : (OF_SAMPLE[input.kind] ?? [])));
  refuseOthers(place, options, [...keys, ...ofSamples], `the ${kind} model of this sample`);

  const cutter = options.tileSize === undefined ? undefined : new Cutter(options.tileSize);
  const samples: Sample[] = [];
  for (const input of inputs) {
    if (input.kind === "given") samples.push(input.sample);
    else if (input.kind === "picture") samples.push(cutter?.cut(input.name, input.image) ?? input.image);
    else if (input.kind === "ldtk")
      samples.push(
        ...(await (await import("./ldtk/read.js")).readLdtkLevels(input, files, pick(options, OF_SAMPLE.ldtk!))),
      );
    else samples.push(await readGrid(input, files, options));
  }
  const isTexture = defaults === "classic" || inputs.every((input) => isPixels(input, options));
  const settings = { ...(!isTexture && { symmetry: 1, periodicInput: false }), ...pick(options, [...keys, "tags"]) };
  const model = within(place, () => make({ samples: joinTiledSamples(samples) }, settings));
  if (!model.examples) samplesByModel.set(model, { samples });
  return model;
}

/** Reads any input but a job file. Several inputs are several samples or, as .vox files, the tiles of one set. */
export async function modelOf(
  inputs: readonly Input[],
  files: Files,
  options: ReadOptions,
  defaults?: Defaults,
): Promise<Model> {
  if (options.model !== undefined) checkChoice(options.model, "model", MODEL_KINDS);
  const [input] = inputs;
  const { name, kind } = input;
  const alone = inputs.length === 1;
  const wantsRules = options.model === "tiled" || options.wangSet !== undefined;
  if (alone && kind === "classic") {
    checkRuleOptions(name, options, ["subset"], DESCRIPTIONS[kind]);
    return tagged(name, await readClassicTileset(input, files, options), options);
  }
  if (alone && (kind === "tiled-tileset" || (kind === "tiled-map" && wantsRules))) {
    checkRuleOptions(name, options, ["wangSet", "images"], "a Wang set");
    return tagged(name, await readWangSet(input, files, { set: options.wangSet, images: options.images }), options);
  }
  const impliesTiles = !alone && !givesAny(options, ["model", "n", ...OF_EXAMPLES]);
  if (inputs.every((each) => each.kind === "vox") && (wantsRules || impliesTiles)) {
    checkRuleOptions(name, options, VOX_TILES, "a set of voxel tiles");
    const sources = inputs.filter((each) => "bytes" in each);
    return tagged(name, readVoxTiles(sources, pick(options, VOX_TILES)), options);
  }
  return modelOfSamples(inputs, files, options, defaults);
}
