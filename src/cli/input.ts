/** The arguments and options that name a model, for every command that needs one. */
import type { Command } from "commander";
import { checkChoice } from "../arguments.js";
import { modelOfSamples, sampleCountOf, tagged } from "../formats/model.js";
import {
  checkRuleOptions,
  MODEL_KINDS,
  OF_EXAMPLES,
  pick,
  READ_KEYS,
  type Job,
  type ReadOptions,
} from "../formats/options.js";
import { format as picture } from "../formats/sheet/format.js";
import { LAYOUT_NAMES } from "../formats/sheet/layouts.js";
import { reword } from "../formats/place.js";
import { readJob } from "../formats/read.js";
import { checkLimit, fail, LIMITS } from "../formats/source.js";
import { READ_EXTENSIONS } from "../formats/table.js";
import { tiledModel, type Model } from "../index.js";
import { isOrigin } from "../model/modules.js";
import { diskFiles, type OnRead } from "../node/disk.js";
import { absolute, loadWatched, loadWith } from "../node/load.js";
import { GRID_NAMES } from "../topology/topology.js";
import { counted, shortPaths } from "./terminal.js";
import { choice, count, each, fraction, gap, roomSize, tagging, tileSize, windowSize } from "./values.js";

export type ModelFlags = ReadOptions & {
  readonly level?: string[];
  readonly layer?: string[];
  readonly object?: string[];
  readonly tag?: ReadOptions["tags"];
};

export const addModelOptions = (command: Command): Command =>
  command
    .argument(
      "<input...>",
      `a sample or several, a tile set or its tiles, a job, - for one on stdin, or example:NAME (.${READ_EXTENSIONS.join(" .")})`,
    )
    .optionsGroup("Model:")
    .addOption(
      choice(
        "--model <kind>",
        "by default overlapping for pixels, and learned for other samples; tiled reads a sheet",
        MODEL_KINDS,
      ),
    )
    .option("--novelty <0-1>", "0 copies large parts of the sample, and 1 mixes small ones (default: 0.5)", fraction)
    .option("--upright", "keep things at their height, as in a side view (default: seen from the sample)")
    .option("--no-upright", "let anything lie at any height")
    .option(
      "--frame <side>",
      "this side has only the sample's tiles there (default: seen); may be repeated",
      each(String),
    )
    .option("--no-frame", "let anything lie at the sides, as in a texture")
    .option(
      "--window <1-3>",
      "the side of the windows that a learned map takes from the sample (default: chosen)",
      count,
    )
    .option("--rooms <size>", "the size of a room with one wall, such as 10x6 (default: seen)", roomSize)
    .option("--no-rooms", "keep no grid of rooms")
    .option("--once <tile>", "a map has exactly one of this tile (default: seen); may be repeated", each(String))
    .option("--no-once", "let any tile recur")
    .option("--one-piece <tile>", "these tiles together are one piece (default: seen); may be repeated", each(String))
    .option("--no-one-piece", "let the floor fall into pieces")
    .option("--no-ties", "let tiles part that keep one offset from each other in the sample")
    .option("-n, --n <size>", "learn windows of this size, with the overlapping model (default: 3)", windowSize)
    .option(
      "--symmetry <1-8>",
      "learn from so many turned and mirrored copies (default: 8 for windows of pixels, else 1)",
      count,
    )
    .option("--periodic-input", "the sample wraps around (default for windows of pixels)")
    .option("--no-periodic-input", "the sample does not wrap around")
    .option("--ground", "the map ends in the sample's bottom rows")
    .option("--context-sensitive", "make a classic model follow the sample more closely")
    .option("--tile-size <pixels>", "cut a picture into tiles, such as 16 or 16x24", tileSize)
    .option("--margin <pixels>", "the pixels to the left of the first tile and above it, such as 1 or 0x4", gap)
    .option("--spacing <pixels>", "the pixels between tiles", gap)
    .addOption(choice("--autotile <layout>", "how a sheet is arranged (default: seen from the art)", LAYOUT_NAMES))
    .option("--tolerance <0-1>", "how much worse than an edge's best match another may be (default: 0.02)", fraction)
    .option("--rotate", "add the quarter turns of tiles")
    .option(
      "--separator <between>",
      "what stands between cells of text: a character, tab, space, or none for a drawing",
    )
    .addOption(choice("--topology <grid>", "how the cells of a sample touch", GRID_NAMES))
    .option("--tag <tag=tile>", "give a tile a tag, which works wherever names do; may be repeated", tagging)
    .option("--subset <name>", "use one subset of a tile set")
    .option("--level <name>", "read only this level of an LDtk project; may be repeated", each(String))
    .option("--layer <name>", "read only this layer of a Tiled, LDtk or Godot file; may be repeated", each(String))
    .option(
      "--object <name>",
      "constraints can name the Tiled objects of this name or class; may be repeated",
      each(String),
    )
    .addOption(choice("--empty <as>", "what an empty cell of an editor's level is", ["tile", "hole"]))
    .option("--no-images", "read a tile set without its pictures")
    .option("--wang-set <name>", "use this Wang set of Tiled, or the terrain set of Godot that has this terrain")
    .option("--cell-size <units>", "the side of a glTF kit's cell (default: its commonest size of piece)", Number)
    .addOption(choice("--match <by>", "what the faces of .vox tiles must share", ["color", "shape"]));

const EXAMPLE = /^example:/i;

async function openExample(input: string, options: ReadOptions): Promise<Job> {
  const { examples } = await import("../gallery/index.js");
  const names = Object.keys(examples) as (keyof typeof examples)[];
  const example = examples[checkChoice(input.replace(EXAMPLE, "").toLowerCase(), "the example", names)];
  if (example.kind === "tiled") {
    checkRuleOptions(input, options, ["subset"], "a tile set");
    const model = tiledModel({ ...example.tileSet, subset: options.subset });
    return { model: tagged(input, model, options), options: example.solveOptions };
  }
  if (example.kind === "learned") {
    const level = { name: input, sample: example.sample };
    return { model: await modelOfSamples([level], diskFiles(), options), options: example.solveOptions };
  }
  const wantsWindows = options.model ? options.model === "overlapping" : OF_EXAMPLES.every((key) => !(key in options));
  const defaults = wantsWindows ? example.modelOptions : {};
  const sample = { name: input, format: picture, bytes: new Uint8Array(), image: example.sample };
  return {
    model: await modelOfSamples([sample], diskFiles(), { ...defaults, ...options }),
    options: example.solveOptions,
  };
}

export const STDIN = "-";
/** Stdin is read as a file of this name in the working folder, from which its paths start. */
const STDIN_FILE = "<stdin>.json";

export interface Host {
  /** In place of the process's own. */
  readonly stdin?: Uint8Array;
  readonly onRead?: OnRead;
}

/** A job may be opened twice, with its pictures and then without. */
let wholeStdin: Promise<Uint8Array> | undefined;

async function readStdin(): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    checkLimit("stdin", (length += chunk.length), "bytes", LIMITS.fileBytes);
    chunks.push(chunk);
  }
  return length > 0 ? Buffer.concat(chunks) : fail("stdin", "it is empty, and a job was expected");
}

async function openStdin(options: ReadOptions, { stdin, onRead }: Host): Promise<Job> {
  const [name, bytes] = [absolute(STDIN_FILE), stdin ?? (await (wholeStdin ??= readStdin()))];
  return loadWith((disk) => {
    disk.protect("/dev/stdin");
    return readJob(name, { ...disk, read: async (path) => (path === name ? bytes : disk.read(path)) }, options);
  }, onRead);
}

async function openInputs(inputs: readonly string[], options: ReadOptions, host: Host): Promise<Job> {
  const special = inputs.find((input) => input === STDIN || EXAMPLE.test(input));
  if (special === undefined) return loadWatched(inputs, options, host.onRead);
  if (inputs.length > 1) fail(special, `${special === STDIN ? "stdin" : "an example"} must be the only input`);
  return special === STDIN ? openStdin(options, host) : openExample(special, options);
}

/** The flag that gives an option of `load`. */
export function flagOf(key: string, value: unknown): string {
  if (key === "n") return "-n";
  const words = ["layers", "levels", "objects"].includes(key)
    ? key.slice(0, -1)
    : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return `--${value === false ? "no-" : ""}${words}`;
}

export async function openJob(inputs: readonly string[], flags: ModelFlags, host: Host = {}): Promise<Job> {
  // Commander sets `images` and `ties` to true unless they are turned off.
  const given = {
    ...flags,
    tags: flags.tag,
    levels: flags.level,
    layers: flags.layer,
    objects: flags.object,
    images: flags.images === false ? false : undefined,
    ties: flags.ties === false ? false : undefined,
  };
  const options = pick(given, READ_KEYS);
  const withFlags = (message: string): string =>
    message
      .replaceAll(STDIN_FILE, "stdin")
      .replace(/the option "(\w+)"/g, (_, key: keyof ReadOptions) => flagOf(key, options[key]));
  try {
    const job = await openInputs(inputs, options, host);
    return { ...job, warnings: job.warnings?.map((warning) => shortPaths(withFlags(warning))) };
  } catch (error) {
    return reword(error, withFlags);
  }
}

export function describeModel(model: Model): string {
  const { kind, tiles, weights, window } = model;
  // An empty line can divide one file into several.
  const samples = sampleCountOf(model) > 1 ? ` of ${sampleCountOf(model)} samples` : "";
  const size = [window.width, window.height, ...(window.depth > 1 ? [window.depth] : [])].join("×");
  const patterns = kind === "overlapping" ? `, ${counted(weights.length, "pattern")} of ${size}` : "";
  return `${kind} model${samples}, ${counted(tiles.filter(isOrigin).length, "tile")}${patterns}`;
}
