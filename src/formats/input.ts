/** Tells what a file is, and reads those that hold a grid. */
import { badInput, show } from "../arguments.js";
import type { RgbaImage, TileMap } from "../index.js";
import { readCsv } from "./csv.js";
import { parseJson, type JsonDocument } from "./json/parse.js";
import { kindOf } from "./json/version.js";
import type { LdtkOptions } from "./ldtk/read.js";
import { fail, type Files, type SourceFile } from "./source.js";
import { readText } from "./text.js";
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
  // Tiled also saves its files as .xml.
  const root = kind === "classic" && /<([a-z]+)/i.exec(new TextDecoder().decode(file.bytes.subarray(0, 4096)))?.[1];
  return { ...file, kind: root === "map" ? "tiled-map" : root === "tileset" ? "tiled-tileset" : kind };
}

export interface GridOptions extends LdtkOptions {
  /** Lets a CSV file have empty cells, which become holes. */
  readonly partial?: boolean;
}

/** Reads any file that holds a map, other than a picture. */
export async function readGrid(
  input: Input,
  files: Files,
  { partial, levels, layers, empty, images }: GridOptions,
): Promise<TileMap> {
  switch (input.kind) {
    case "csv":
      return readCsv(input, { partial });
    case "text":
      return readText(input, { partial });
    case "tiled-map":
      return readTiledMap(input, files, { layers, empty, images });
    case "ldtk":
      return (await import("./ldtk/read.js")).readLdtkLevel(input, files, { levels, layers, empty, images });
    case "vox":
      return readVox(input);
    case "map":
      return (await import("./json/read-map.js")).readSavedMap(input.document, files);
    default:
      return fail(input.name, `this is ${DESCRIPTIONS[input.kind]}, not a map or a sample`);
  }
}
