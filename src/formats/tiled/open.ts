import { isObject } from "../json/is-object.js";
import { parseJson } from "../json/parse.js";
import { referredFrom } from "../place.js";
import { fail, type Files, type SourceFile } from "../source.js";
import { readXml } from "../xml.js";
import { copyOf, placeOf, whole, type Node } from "./document.js";
import { fromJson } from "./from-json.js";
import { fromXml } from "./from-xml.js";
import { ID_MASK } from "./flags.js";
import { MAX_TILE_SIZE } from "./layout.js";
import { protectPaths } from "./paths.js";

export type Kind = "map" | "tileset";

export const isJson = ({ bytes }: SourceFile): boolean =>
  /^\s*[{/]/.test(new TextDecoder().decode(bytes.subarray(0, 4096)));

function parse(file: SourceFile, kinds: Kind[]): Node {
  if (file.bytes.length === 0) fail(file.name, "the file is empty");
  if (!isJson(file)) {
    const root = readXml(file, ...kinds);
    return Object.assign(fromXml(root, file.name), { type: root.name });
  }
  const node = fromJson(parseJson(file).value, file.name);
  // Old files do not say what they are.
  node.type = node.type?.trim().toLowerCase() ?? (node.layers ? "map" : "tileset");
  if (!kinds.includes(node.type as Kind)) fail(file.name, `expected a Tiled ${kinds.join(" or ")}, not a ${node.type}`);
  return node;
}

/** A map or a tile set as a tree, whichever syntax it is in. */
export function parseDocument(file: SourceFile, files: Files, ...kinds: Kind[]): Node {
  const document = parse(file, kinds);
  protectPaths(document, files);
  return document;
}

/** An object template, as a tree with one object and at most one tile set. */
export function parseTemplate(file: SourceFile): Node {
  if (!isJson(file)) return fromXml(readXml(file, "template"), file.name);
  const { value } = parseJson(file);
  const { object, tileset } = isObject(value) ? value : fail(file.name, "expected a Tiled template");
  return fromJson({ objects: [object], tilesets: tileset ? [tileset] : [] }, file.name);
}

export function checkTileset(tileset: Node): Node {
  if (tileset.image) for (const key of ["tilewidth", "tileheight"] as const) whole(tileset, key, 1, MAX_TILE_SIZE);
  for (const key of ["margin", "spacing"] as const) whole(tileset, key, 0, MAX_TILE_SIZE, 0);
  for (const tile of tileset.tiles ?? []) whole(tile, "id", 0, ID_MASK);
  return tileset;
}

/** Fills in each tile set that the map keeps in a file of its own, and sorts them by their first id. */
export async function loadTilesets(map: Node, files: Files): Promise<Node[]> {
  const parsed = new Map<string, Node>();
  const tilesets: Node[] = [];
  for (const entry of map.tilesets ?? []) {
    const { source } = entry;
    const firstgid = whole(entry, "firstgid", 1, ID_MASK);
    if (source && !parsed.has(source)) {
      const file = { name: source, bytes: await referredFrom(() => placeOf(entry), files.read(source)) };
      parsed.set(source, checkTileset(parseDocument(file, files, "tileset")));
    }
    tilesets.push(source ? copyOf(parsed.get(source)!, { firstgid, source }) : checkTileset(entry));
  }
  return tilesets.sort((a, b) => a.firstgid! - b.firstgid!);
}
