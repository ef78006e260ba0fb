// From a source to a model.
import { BLANK } from "../../constraints/names.js";
import { cameFrom } from "../../formats/editor-data.js";
import type { Files, Job } from "../../formats/index.js";
import { PICTURE_ENDING } from "../../formats/pictures/names.js";
import { editorPainter } from "../../formats/raster.js";
import { examples } from "../../gallery/index.js";
import { learn, overlappingModel, TilewaveError, type Model, type RgbaImage, type Tile } from "../../index.js";
import { lookOf, mapOf } from "../look.js";
import { MAX_DRAWING_SIDE, tagsOfSample, type FileSource, type Reading, type Source } from "../recipe/recipe.js";
import { GivenFiles } from "./given-files.js";
import { painterOf } from "./pictures.js";
import type { Variants } from "./variants.js";

export interface Opened extends Job {
  /** What the model was learned from, or the first of those. */
  readonly level?: RgbaImage;
  /** The same, if that is a picture of pixels that is small enough to edit. */
  readonly sample?: RgbaImage;
  /** The tiles of a sheet that the model lacks. */
  readonly leftOut?: readonly Tile[];
}

/** What came of reading a source. */
export interface Opening extends Partial<Variants> {
  readonly opened?: Opened;
  /** Why there is no model. */
  readonly fault?: string;
  /** The names of the files that were read. */
  readonly used: readonly string[];
  /** Paths of files that the source refers to. There may be a model without them. */
  readonly missing: readonly string[];
}

/** A picture of pixels to learn from is seldom larger. */
const USUAL_SAMPLE_SIDE = 128;
const CUTTING_ADVICE =
  "If the picture is a screenshot of a tile map, or a tile sheet, set “Cut into tiles of” to the size of its tiles.";
/** A larger level is not shown. */
const MAX_LEVEL_PIXELS = 4096 ** 2;

async function levelOf(model: Model, files: Files): Promise<RgbaImage | undefined> {
  if (model.kind !== "learned") return undefined;
  const { tiles } = model;
  const [{ cells, width, height }] = model.examples!.grids;
  const filled = Uint16Array.from(cells, (tile) => (tile < 0 ? tiles.length : tile));
  const map = mapOf({ ...model, tiles: cells.includes(-1) ? [...tiles, BLANK] : tiles }, filled, width, height);
  const painter = await painterOf(map, lookOf(model), files);
  return painter.width * painter.height <= MAX_LEVEL_PIXELS ? painter.rows(0, painter.height) : undefined;
}

/** Why the model's maps are drawn without the art that its editor would add. A missing file is told of anyway. */
async function whyBare(model: Model, files: GivenFiles): Promise<string[]> {
  try {
    await editorPainter(mapOf(model, Uint16Array.of(0)), files, lookOf(model));
    return [];
  } catch (error) {
    if (!(error instanceof TilewaveError)) throw error;
    return files.missing().length > 0 ? [] : [`Shown without the editor’s art: ${error.message}.`];
  }
}

async function readFiles({ paths }: FileSource, reading: Reading, files: GivenFiles): Promise<Opened> {
  const { readJob } = await import("../../formats/index.js");
  const isPixels = paths.every((path) => PICTURE_ENDING.test(path)) && reading.tileSize === undefined;
  const { model, options } = await readJob(paths, files, reading).catch((error: unknown) => {
    if (!(isPixels && error instanceof TilewaveError && error.code === "too-large")) throw error;
    throw new Error(`${error.message}. ${CUTTING_ADVICE}`);
  });
  if (model.topology.name === "graph") throw new Error("This model is for a graph, which has no picture to show.");
  if (cameFrom("tiled", model) && reading.images !== false)
    await (await import("./tiled-scenery.js")).readScenery(model.tiles, files);
  const picture = isPixels && model.kind === "overlapping" ? await files.image(paths[0]) : undefined;
  const side = picture ? Math.max(picture.width, picture.height) : 0;
  return {
    model,
    options,
    level: picture ?? (await levelOf(model, files)),
    warnings: [
      ...files.warnings.map((warning) => `${warning}.`),
      ...(await whyBare(model, files)),
      ...(side > USUAL_SAMPLE_SIDE ? [CUTTING_ADVICE] : []),
    ],
    leftOut: files.leftOut,
    sample: paths.length === 1 && side <= MAX_DRAWING_SIDE ? picture : undefined,
  };
}

async function readOwn(source: Exclude<Source, FileSource>, reading: Reading, files: Files): Promise<Opened> {
  const ofPixels = (sample: RgbaImage, options: Job["options"]): Opened => ({
    model: overlappingModel(sample, { ...reading, tags: tagsOfSample(source) }),
    options,
    level: sample,
  });
  if (source.kind === "drawing") return ofPixels(source.sample, {});
  const example = examples[source.name];
  const options = example.solveOptions;
  if (example.kind === "overlapping") return ofPixels(example.sample, options);
  const model = example.kind === "tiled" ? example.model() : learn(example.sample, reading);
  return { model, options, level: await levelOf(model, files) };
}

const openedOrFault = (reading: Promise<Opened>): Promise<Pick<Opening, "opened" | "fault">> =>
  reading.then(
    (opened) => ({ opened }),
    ({ message }: Error) => ({ fault: message }),
  );

/** Also gives the files from which the art of its maps is fetched. */
export async function openSource(source: Source, reading: Reading): Promise<[Opening, Files]> {
  const files = source.kind === "files" ? new GivenFiles(source.files, source.paths) : new GivenFiles();
  if (source.kind !== "files")
    return [{ ...(await openedOrFault(readOwn(source, reading, files))), used: [], missing: [] }, files];
  const attempt = await openedOrFault(readFiles(source, reading, files));
  const isSample = attempt.opened && attempt.opened.model.kind !== "tiled";
  const variants = isSample ? {} : (await import("./variants.js")).variantsOf(files);
  const used = Array.from(files.used.keys(), ({ name }) => name);
  return [{ ...attempt, ...variants, used, missing: files.missing(attempt.fault) }, files];
}
