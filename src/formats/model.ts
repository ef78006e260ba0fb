/** Makes a model of files: it learns from samples, and takes tile sets as they are. */
import { checkChoice } from "../arguments.js";
import { adjacentModel, learn, overlappingModel, type MapData, type Model, type Sample } from "../index.js";
import { keepSamples } from "../model/example-of.js";
import { withTags } from "../model/tags.js";
import type { Input } from "./format.js";
import { readMaps } from "./input.js";
import { withoutMargin } from "./margin.js";
import {
  checkRuleOptions,
  givesAny,
  MODEL_KINDS,
  OF_CLASSIC_MODELS,
  OF_EXAMPLES,
  pick,
  refuseOthers,
  type Key,
  type ReadOptions,
} from "./options.js";
import { within } from "./place.js";
import { CUT_KEYS, cutMap, refuseSheet } from "./sheet/cut-sheet.js";
import { Cutter } from "./sheet/cutter.js";
import { fail, type Files } from "./source.js";
import { withoutSurroundings } from "./surroundings.js";
import { formatOfTiles } from "./table.js";

const LEARNERS = {
  learned: { make: learn, keys: [...OF_EXAMPLES, "symmetry", "periodicInput", "topology"] as Key[] },
  overlapping: { make: overlappingModel, keys: [...OF_CLASSIC_MODELS, "n", "ground"] as Key[] },
  adjacent: { make: adjacentModel, keys: [...OF_CLASSIC_MODELS, "topology"] as Key[] },
};
/** Applies the option `tags` to rules that were read. */
export const tagged = (name: string, model: Model, { tags }: ReadOptions): Model =>
  within(name, () => withTags(model, tags));

/** A sample that is already in memory. */
export interface GivenSample {
  readonly name: string;
  readonly sample: Sample;
}

type SampleInput = Input | GivenSample;

/** With "classic", which version 1 jobs have, every sample gets a classic model and that model's own defaults. */
export type Defaults = "classic" | "current";

const isPixels = (input: SampleInput, options: ReadOptions): boolean =>
  "image" in input && !givesAny(options, CUT_KEYS);

function chooseKind(inputs: readonly SampleInput[], options: ReadOptions, defaults: Defaults): Model["kind"] {
  if (options.model) return options.model;
  if (givesAny(options, ["n", "ground"])) return "overlapping";
  if (givesAny(options, OF_EXAMPLES)) return "learned";
  const isClassic =
    defaults === "classic" ||
    givesAny(options, ["weights", "contextSensitive"]) ||
    inputs.every((input) => isPixels(input, options));
  if (!isClassic) return "learned";
  const isFine = inputs.every((input) => ("format" in input && input.format.isFine) || isPixels(input, options));
  return isFine && !options.topology ? "overlapping" : "adjacent";
}

const sampleCounts = new WeakMap<Model, number>();

export const sampleCountOf = (model: Model): number => sampleCounts.get(model) ?? 0;

async function readSamples(inputs: readonly SampleInput[], files: Files, options: ReadOptions): Promise<Sample[]> {
  const cutter = new Cutter(options.tileSize ?? 1);
  const samples: Sample[] = [];
  for (const input of inputs) {
    if ("sample" in input) samples.push(input.sample);
    else if (!input.image) {
      const mayHaveMargin = options.empty === undefined && input.format.mapKeys?.includes("empty");
      for (const level of await readMaps(input, files, options))
        samples.push(mayHaveMargin ? withoutSurroundings(withoutMargin(level)) : level);
    } else if (isPixels(input, options)) samples.push(input.image);
    else {
      const map = cutMap(input.name, input.image, options, cutter);
      if (options.model === undefined) refuseSheet(input.name, map);
      samples.push(map);
    }
  }
  const tiles = samples.flatMap((sample) => (sample as Partial<MapData>).tiles ?? []);
  // One sample may lack an object that another has.
  const lacking = options.objects?.find((word) => !tiles.some(({ objects, tags }) => objects && tags?.includes(word)));
  if (lacking !== undefined) fail(inputs[0].name, `no object on the tiles has the name or class "${lacking}"`);
  const format = await formatOfTiles(tiles);
  return format?.joinSamples?.(samples, files) ?? samples;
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
  const ofSamples = inputs.flatMap((input) => ("sample" in input ? [] : (input.format.mapKeys ?? [])));
  refuseOthers(place, options, [...keys, ...ofSamples], `the ${kind} model of this sample`);

  const samples = await readSamples(inputs, files, options);
  const isTexture = defaults === "classic" || inputs.every((input) => isPixels(input, options));
  const settings = { ...(!isTexture && { symmetry: 1, periodicInput: false }), ...pick(options, [...keys, "tags"]) };
  const model = within(place, () => make({ samples }, settings));
  sampleCounts.set(model, samples.length);
  keepSamples(model, { samples });
  return model;
}

/** Reads any input but a job file. Several inputs are several samples, the tiles of one set, or a set and samples. */
export async function modelOf(
  inputs: readonly Input[],
  files: Files,
  options: ReadOptions,
  defaults?: Defaults,
): Promise<Model> {
  if (options.model !== undefined) checkChoice(options.model, "model", MODEL_KINDS);
  const [{ name, format }] = inputs;
  const { tileSet } = format;
  if (inputs.every((input) => input.format === format) && tileSet?.isIn(inputs, options)) {
    const ofSamples = tileSet.takesSamples && inputs.length > 1 ? format.mapKeys! : [];
    checkRuleOptions(name, options, [...tileSet.keys, ...ofSamples], tileSet.title);
    return tagged(name, await tileSet.read(inputs, files, options), options);
  }
  return modelOfSamples(inputs, files, options, defaults);
}
