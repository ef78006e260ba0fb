/** Tells what a file is, and reads those that hold a grid. */
import { badInput, show } from "../arguments.js";
import type { RgbaImage, TileMap } from "../index.js";
import { parseJson, type JsonDocument } from "./json/parse.js";
import { kindOf } from "./json/version.js";
import type { LdtkOptions } from "./ldtk/read.js";
import type { GridTextOptions } from "./text/separator.js";
import { fail, type Files, type SourceFile } from "./source.js";
import { onlyLevel, readLevels } from "./text/read.js";
import { readTiledMap } from "./tiled/read-map.js";
import { readVox } from "./vox/read.js";

export type Input = { readonly name: string } & (
  | { readonly kind: "picture"; readonly image: RgbaImage }
  | { readonly kind: "job" | "map"; readonly document: JsonDocument }
  | ({ readonly kind: FileKind } & SourceFile)
);

type FileKind = "csv" | "text" | "classic" | "tiled-map" | "tiled-tileset" | "ldtk" | "vox";

const KINDS = new Map<string, FileKind>([
  ["xml", "classic"],
  ["tmx", "tiled-map"],
  ["tmj", "tiled-map"],
  ["tsx", "tiled-tileset"],
  ["tsj", "tiled-tileset"],
  ["ldtk", "ldtk"],
  ["ldtkl", "ldtk"],
  ["vox", "vox"],
  ["csv", "csv"],
  ["tsv", "csv"],
  ["txt", "text"],
]);

/** For messages. */
export const DESCRIPTIONS: Record<Input["kind"], string> = {
  picture: "a picture",
  job: "a tile set or job",
  map: "a saved map",
  csv: "a CSV grid",
  text: "a text grid",
  classic: "a classic tile set",
  "tiled-map": "a Tiled map",
  "tiled-tileset": "a Tiled tile set",
  ldtk: "an LDtk project",
  vox: "a MagicaVoxel file",
};

export function extensionOf(path: string): string {
  if (typeof path !== "string" || path === "") badInput(`a path must be a file's name, not ${show(path)}`);
  return /\.([^.\\/]+)$/.exec(path)?.[1].toLowerCase() ?? "";
}

export async function openInput(name: string, files: Files): Promise<Input> {
  const extension = extensionOf(name);
  if (extension === "png") return { name, kind: "picture", image: await files.image(name) };
  // A missing file is the better message, so the file is fetched before its extension is judged.
  const file = { name, bytes: await files.read(name) };
  if (extension === "json" || extension === "jsonc") {
    const document = parseJson(file);
    const kind = kindOf(document);
    return kind === "job" || kind === "map" ? { name, kind, document } : { ...file, kind };
  }
  const kind = KINDS.get(extension);
  if (!kind)
    fail(name, `the extension does not name a format that can be read: .png, .json, .${[...KINDS.keys()].join(", .")}`);
  return { ...file, kind: kind === "classic" ? kindOfXml(file) : kind };
}

/** Tiled also saves its files as .xml. A <tileset> with <tiles> in it is another program's. */
function kindOfXml({ bytes }: SourceFile): FileKind {
  const top = new TextDecoder().decode(bytes.subarray(0, 4096));
  const root = /<([a-z]+)/i.exec(top)?.[1];
  return root === "map" ? "tiled-map" : root === "tileset" && !/<tiles[\s>]/.test(top) ? "tiled-tileset" : "classic";
}

export interface GridOptions extends LdtkOptions, GridTextOptions {}

const ldtkOptionsOf = ({ levels, layers, empty, images }: GridOptions): LdtkOptions => ({
  levels,
  layers,
  empty,
  images,
});

/** Reads any file that holds maps, other than a picture. */
export async function readGrids(input: Input, files: Files, options: GridOptions): Promise<TileMap[]> {
  const { partial, separator, layers, empty, images } = options;
  switch (input.kind) {
    case "csv":
    case "text":
      return readLevels(input, input.kind, { partial, separator });
    case "tiled-map":
      return [await readTiledMap(input, files, { layers, empty, images })];
    case "ldtk":
      return (await import("./ldtk/read.js")).readLdtkLevels(input, files, ldtkOptionsOf(options));
    case "vox":
      return [readVox(input)];
    case "map":
      return [await (await import("./json/read-map.js")).readSavedMap(input.document, files)];
    default:
      return fail(input.name, `this is ${DESCRIPTIONS[input.kind]}, not a map or a sample`);
  }
}

export const readGrid = async (input: Input, files: Files, options: GridOptions): Promise<TileMap> =>
  input.kind === "ldtk"
    ? (await import("./ldtk/read.js")).readLdtkLevel(input, files, ldtkOptionsOf(options))
    : onlyLevel(input.name, await readGrids(input, files, options));
