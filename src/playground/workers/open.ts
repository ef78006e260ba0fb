// From a source to a model.
import type { Files, Job } from "../../formats/index.js";
import { examples } from "../../gallery/index.js";
import { learn, overlappingModel, TilewaveError, type Model, type RgbaImage } from "../../index.js";
import { isFlat } from "../look.js";
import { MAX_DRAWING_SIDE, type FileSource, type Reading, type Source } from "../recipe/recipe.js";
import { decodePng } from "./pictures.js";

export interface Opened extends Job {
  /** The picture that the model was learned from, if that is small enough to edit. */
  readonly sample?: RgbaImage;
  /** By the name of each file that was read, the path that it stood for. */
  readonly used?: ReadonlyMap<string, string>;
}

const SAMPLE_MAP = { width: 96, height: 64 };
const TILE_MAP = { width: 36, height: 24 };
const VOLUME = { width: 16, height: 16, depth: 8 };
/** The longest sides that a map takes from its level, so that it stays within the page's limits. */
const MAX_FLAT_SIDE = 128;
const MAX_VOLUME_SIDE = 64;

/** A learned map is as large as its level. A small level grows, but for the height of one that is upright. */
function defaultSize(model: Model): Job["options"] {
  const flat = isFlat(model);
  const usual = !flat ? VOLUME : model.kind === "overlapping" ? SAMPLE_MAP : TILE_MAP;
  if (model.kind !== "learned") return usual;
  const {
    grids: [level],
    upright,
  } = model.examples!;
  const side = (length: number, least = 1): number =>
    Math.min(Math.max(length, least), flat ? MAX_FLAT_SIDE : MAX_VOLUME_SIDE);
  return {
    width: side(level.width, usual.width),
    height: side(level.height, flat && upright ? 1 : usual.height),
    ...(!flat && { depth: side(level.depth) }),
  };
}

/** A file picker tells no folders, so a path that is not there may mean the only file of that name. */
function filesOf({ files }: FileSource, used: Map<string, string>): Files {
  const nameOf = (path: string): string => path.split("/").at(-1)!.toLowerCase();
  async function read(path: string): Promise<Uint8Array> {
    const alike = files.filter(({ name }) => nameOf(name) === nameOf(path));
    const file = alike.length === 1 ? alike[0] : alike.find(({ name }) => name === path);
    if (!file || (used.get(file.name) ?? path) !== path)
      throw new TilewaveError("bad-input", `${path}: this file is missing; open it along with the others`);
    used.set(file.name, path);
    return file.bytes;
  }
  return { read, image: async (path) => decodePng(path, await read(path)) };
}

async function openFiles(source: FileSource, reading: Reading): Promise<Opened> {
  const { readJob } = await import("../../formats/index.js");
  const used = new Map<string, string>();
  const files = filesOf(source, used);
  const { model, options } = await readJob(source.paths, files, reading);
  if (model.topology.name === "graph") throw new Error("This model is for a graph, which has no picture to show.");
  const isPixels = source.paths.length === 1 && /\.png$/i.test(source.paths[0]) && reading.tileSize === undefined;
  const picture = isPixels ? await files.image(source.paths[0]) : undefined;
  const sample = picture && Math.max(picture.width, picture.height) <= MAX_DRAWING_SIDE ? picture : undefined;
  return { model, options: { ...defaultSize(model), ...options }, sample, used };
}

export async function openSource(source: Source, reading: Reading): Promise<Opened> {
  if (source.kind === "files") return openFiles(source, reading);
  if (source.kind === "drawing") return { model: overlappingModel(source.sample, reading), options: SAMPLE_MAP };
  const example = examples[source.name];
  const options = example.solveOptions;
  if (example.kind === "learned") return { model: learn(example.sample, reading), options };
  return { model: example.kind === "tiled" ? example.model() : overlappingModel(example.sample, reading), options };
}
