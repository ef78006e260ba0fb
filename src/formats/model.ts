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
import { Cutter } from "./sheet/cutter.js";
import { DESCRIPTIONS, readGrids, type Input } from "./input.js";
import type { LdtkOptions } from "./ldtk/read.js";
import { faultOfPictures, notePicturesMissing } from "./missing-pictures.js";
import { within } from "./place.js";
import { CUT_KEYS, cutMap, refuseSheet } from "./sheet/cut-sheet.js";
import { modelOfPictures, PICTURE_TILE_KEYS, type NamedPicture, type PictureTilesOptions } from "./sheet/tiles.js";
import { fail, type Files } from "./source.js";
import { joinTiledSamples } from "./tiled/extras.js";
import { readWangSet } from "./tiled/wang.js";
import { readVoxTiles, type VoxTilesOptions } from "./vox/tiles.js";

export interface ReadOptions
  extends
    LearnOptions,
    OverlappingOptions,
    AdjacentOptions,
    ClassicOptions,
    LdtkOptions,
    VoxTilesOptions,
    PictureTilesOptions {
  /**
   * By default pixels are "overlapping" and other samples are "learned", unless an option is given that only another
   * model takes. "tiled" reads the Wang set of a Tiled map, or pictures or the models of a .vox file as tiles.
   */
  readonly model?: Model["kind"];
  /** What stands between the cells of text or CSV: one character, "tab", "space", or "none" for a drawing. */
  readonly separator?: string;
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
  picture: [...CUT_KEYS],
  text: ["separator"],
  csv: ["separator"],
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
    ...PICTURE_TILE_KEYS,
    "separator",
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
export function tagged(name: string, model: Model, { tags }: ReadOptions): Model {
  const result = within(name, () => withTags(model, tags));
  notePicturesMissing(result.tiles, faultOfPictures(model.tiles));
  return result;
}

/** A sample that is already in memory. */
export interface GivenSample {
  readonly name: string;
  readonly kind: "given";
  readonly sample: Sample;
}

type SampleInput = Input | GivenSample;

/** With "classic", which version 1 jobs have, every sample gets a classic model and that model's own defaults. */
export type Defaults = "classic" | "current";

const isPixels = ({ kind }: SampleInput, options: ReadOptions): boolean =>
  kind === "picture" && !givesAny(options, CUT_KEYS);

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

const sampleCounts = new WeakMap<Model, number>();

export const sampleCountOf = (model: Model): number => sampleCounts.get(model) ?? 0;

/** What the maps of a model that was read can be compared with: its examples, or else the samples that it came from. */
export const exampleOf = (model: Model): Model | Samples | undefined =>
  model.examples ? model : samplesByModel.get(model);

async function readSamples(inputs: readonly SampleInput[], files: Files, options: ReadOptions): Promise<Sample[]> {
  const cutter = new Cutter(options.tileSize ?? 1);
  const samples: Sample[] = [];
  for (const input of inputs) {
    if (input.kind === "given") samples.push(input.sample);
    else if (input.kind !== "picture") for (const level of await readGrids(input, files, options)) samples.push(level);
    else if (isPixels(input, options)) samples.push(input.image);
    else {
      const map = cutMap(input.name, input.image, options, cutter);
      if (options.model === undefined) refuseSheet(input.name, map);
      samples.push(map);
    }
  }
  return samples;
}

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

  const samples = await readSamples(inputs, files, options);
  const isTexture = defaults === "classic" || inputs.every((input) => isPixels(input, options));
  const settings = { ...(!isTexture && { symmetry: 1, periodicInput: false }), ...pick(options, [...keys, "tags"]) };
  const model = within(place, () => make({ samples: joinTiledSamples(samples) }, settings));
  sampleCounts.set(model, samples.length);
  if (!model.examples) samplesByModel.set(model, { samples });
  return model;
}

/** Fewer pictures of one size are more often samples. */
const FEWEST_TILES = 4;

function areTiles(pictures: readonly NamedPicture[], options: ReadOptions): boolean {
  if (options.model !== undefined) return options.model === "tiled";
  if (givesAny(options, ["autotile", "tolerance", "rotate"])) return true;
  const [{ image: first }] = pictures;
  const ofSamples = READ_KEYS.filter((key) => key !== "tags" && key !== "weights");
  return (
    pictures.length >= FEWEST_TILES &&
    !givesAny(options, ofSamples) &&
    pictures.every(({ image }) => image.width === first.width && image.height === first.height)
  );
}

/** Reads any input but a job file. Several inputs are several samples, or the tiles of one set. */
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
    checkRuleOptions(name, options, ["subset", "images"], DESCRIPTIONS[kind]);
    return tagged(name, await readClassicTileset(input, files, options), options);
  }
  if (alone && (kind === "tiled-tileset" || (kind === "tiled-map" && wantsRules))) {
    checkRuleOptions(name, options, ["wangSet", "images"], "a Wang set");
    return tagged(name, await readWangSet(input, files, { set: options.wangSet, images: options.images }), options);
  }
  const pictures = inputs.filter((each) => each.kind === "picture");
  if (pictures.length === inputs.length && areTiles(pictures, options)) {
    checkRuleOptions(name, options, PICTURE_TILE_KEYS, "tiles that are joined by their edges");
    return tagged(name, modelOfPictures(pictures, options), options);
  }
  const impliesTiles = !alone && !givesAny(options, ["model", "n", ...OF_EXAMPLES]);
  if (inputs.every((each) => each.kind === "vox") && (wantsRules || impliesTiles)) {
    checkRuleOptions(name, options, VOX_TILES, "a set of voxel tiles");
    const sources = inputs.filter((each) => "bytes" in each);
    return tagged(name, readVoxTiles(sources, pick(options, VOX_TILES)), options);
  }
  return modelOfSamples(inputs, files, options, defaults);
}
