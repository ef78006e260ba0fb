/**
 * Tiled's XML and JSON files hold the same things, so both are read into one tree, shaped as in the JSON format.
 * A key means the same type wherever it stands, which lets one table check and convert all kinds of node.
 * Paths in the tree are resolved; they become relative again when it is written.
 */
import { fail } from "../source.js";

const words = <const Words extends readonly string[]>(...list: Words): Words => list;

// prettier-ignore
const NUMBERS = words(
  "columns", "compressionlevel", "duration", "firstgid", "gid", "height", "hexsidelength", "id", "imageheight",
  "imagewidth", "margin", "nextlayerid", "nextobjectid", "offsetx", "offsety", "opacity", "parallaxoriginx",
  "parallaxoriginy", "parallaxx", "parallaxy", "pixelsize", "probability", "rotation", "skewx", "skewy", "spacing",
  "startx", "starty", "tile", "tilecount", "tileheight", "tileid", "tilewidth", "width", "x", "y",
);
// prettier-ignore
const BOOLEANS = words(
  "bold", "capsule", "ellipse", "hflip", "infinite", "italic", "kerning", "locked", "point", "preferuntransformed",
  "repeatx", "repeaty", "rotate", "strikeout", "underline", "vflip", "visible", "wrap",
);
// prettier-ignore
const STRINGS = words(
  "backgroundcolor", "class", "color", "fontfamily", "halign", "mode", "name", "propertytype", "tintcolor",
  "transparentcolor", "type", "valign", "version",
);
// prettier-ignore
const KEYWORDS = words(
  "compression", "draworder", "encoding", "fillmode", "objectalignment", "orientation", "renderorder", "staggeraxis",
  "staggerindex", "tilerendersize",
);
const PATHS = words("image", "source", "template");
const CHILDREN = words("grid", "objectgroup", "text", "tileoffset", "transformations");
// prettier-ignore
const LISTS = words(
  "animation", "chunks", "colors", "cornercolors", "edgecolors", "layers", "objects", "polygon", "polyline",
  "properties", "templates", "terrains", "tiles", "tilesets", "wangsets", "wangtiles",
);

export type NumberKey = (typeof NUMBERS)[number];
type KeywordKey = (typeof KEYWORDS)[number];
type Fields<Keys extends readonly string[], Value> = { [Key in Keys[number]]?: Value };

/** A map, a layer, a tile set or any part of one. A map's `templates` are loaded, and no part of its file. */
export interface Node
  extends
    Fields<typeof NUMBERS, number>,
    Fields<typeof BOOLEANS, boolean>,
    Fields<typeof STRINGS | typeof KEYWORDS | typeof PATHS, string>,
    Fields<typeof CHILDREN, Node>,
    Fields<typeof LISTS, Node[]> {
  /** Of a layer or chunk: global tile ids, base64, or (only while writing) comma-separated ids in chunks of bytes. */
  data?: Uint32Array | readonly number[] | string | Iterable<Uint8Array>;
  /** The words of a `text`. */
  content?: string;
  /** Of a property. That of a class or a list is its members, as properties. */
  value?: string | number | boolean | Node[];
  wangid?: number[];
  /** Tiled before 1.5: the terrain at the corners north-west, north-east, south-west and south-east, or -1. */
  terrain?: number[];
  /** Only in the layout that a tile carries. It is no part of a file. */
  extras?: Extras;
}

/** What `extras.ts` stores, and checks when it reads it back. */
export interface Extras {
  readonly version: number;
  readonly samples: readonly unknown[];
  /** In the layout of a draft: 1 for each cell that was drawn, and 0 for each that was filled. */
  readonly drawn?: { readonly data: readonly number[] };
}

const KINDS = {
  number: NUMBERS,
  boolean: BOOLEANS,
  string: STRINGS,
  keyword: KEYWORDS,
  path: PATHS,
  child: CHILDREN,
  list: LISTS,
};

/** Keys that are not here are ignored, as Tiled's specification asks. */
export const KIND_OF = new Map(
  Object.entries(KINDS).flatMap(([kind, keys]) => keys.map((key) => [key as string, kind as keyof typeof KINDS])),
);

/** Where each node was read. A line number takes time to find, so it is looked up only for a message. */
export const origins = new WeakMap<Node, { readonly place: string }>();

export const placeOf = (node: Node): string => origins.get(node)?.place ?? "the map's Tiled data";

/** A changed copy that messages still trace to the same place. */
export function copyOf(node: Node, changes: Node): Node {
  const copy = { ...node, ...changes };
  if (origins.has(node)) origins.set(copy, origins.get(node)!);
  return copy;
}

export function whole(node: Node, key: NumberKey, min: number, max: number, fallback?: number): number {
  const value = node[key] ?? fallback ?? fail(placeOf(node), `"${key}" is missing`);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  return fail(placeOf(node), `"${key}" must be a whole number from ${min} to ${max}, not ${value}`);
}

/** One of `choices`; the first where the key is missing. */
export function choice<const Choice extends string>(node: Node, key: KeywordKey, choices: readonly Choice[]): Choice {
  const value = (node[key] || choices[0]) as Choice;
  if (choices.includes(value)) return value;
  return fail(placeOf(node), `"${key}" must be one of ${choices.join(", ")}, not "${value.slice(0, 40)}"`);
}

/** The value of a property that has no members, from its text. */
export function propertyValue(type: string | undefined, text: string): string | number | boolean {
  if (type === "bool") return /^\s*(?:true|1)\s*$/i.test(text);
  const numeric = type === "int" || type === "float" || type === "object";
  return numeric && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Before Tiled 1.5 a Wang id was one number, with four bits for each colour. */
export const unpackWangId = (packed: number): number[] =>
  Array.from({ length: 8 }, (_, index) => (packed >>> (4 * index)) & 15);
