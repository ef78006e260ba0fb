/** A tree as TMX or TMJ text, for the file with a given name. */
import { relativePath } from "../source.js";
import { escapeXml, xmlAttributes } from "../xml.js";
import { KIND_OF, type Node } from "./document.js";
import { holdsPath } from "./paths.js";

type Chunks = Generator<Uint8Array | string>;

const link = (file: string, path: string): string => path && relativePath(file, path);

/** The fields of a node as they are stored. A tile set in a file of its own is only referred to. */
function fieldsOf(node: Node, file: string): [string, unknown][] {
  const stored = node.source ? { firstgid: node.firstgid, source: node.source } : node;
  return Object.entries(stored)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, typeof value === "string" && holdsPath(node, key) ? link(file, value) : value]);
}

function* ids(data: NonNullable<Node["data"]>): Chunks {
  if (typeof data === "string") yield escapeXml(data.replace(/\s/g, ""));
  else if (data instanceof Uint32Array) yield data.join(",");
  else yield* data as Iterable<Uint8Array>;
}

/** JSON keeps only the values of a class's members. */
function jsonValue(property: Node, file: string): unknown {
  const { type, value } = property;
  if (!Array.isArray(value)) return type === "file" ? link(file, String(value)) : value;
  if (type === "list") return value.map((item) => ({ ...item, value: jsonValue(item, file) }));
  return Object.fromEntries(value.map((member) => [member.name, jsonValue(member, file)]));
}

export function* toJson(node: Node, file: string, indent = ""): Chunks {
  let separator = "";
  yield "{";
  for (const [key, value] of fieldsOf(node, file)) {
    yield `${separator}\n${indent} ${JSON.stringify(key === "content" ? "text" : key)}: `;
    separator = ",";
    const kind = KIND_OF.get(key);
    if (kind === "child") yield* toJson(value as Node, file, `${indent} `);
    else if (kind === "list") {
      yield "[";
      for (const [index, item] of (value as Node[]).entries()) {
        if (index > 0) yield ", ";
        yield* toJson(item, file, `${indent} `);
      }
      yield "]";
    } else if (key === "data" && typeof value !== "string") {
      yield "[\n";
      yield* ids(node.data!);
      yield "]";
    } else yield JSON.stringify(key === "value" ? jsonValue(node, file) : value);
  }
  yield `\n${indent}}`;
}

/** Each list in the order of the specification: its key, its element, and the element around it if there is one. */
const XML_LISTS = [
  ["tilesets", "tileset"],
  ["layers", "layer"],
  ["objects", "object"],
  ["terrains", "terrain", "terraintypes"],
  ["tiles", "tile"],
  ["animation", "frame", "animation"],
  ["wangsets", "wangset", "wangsets"],
  ["cornercolors", "wangcornercolor"],
  ["edgecolors", "wangedgecolor"],
  ["colors", "wangcolor"],
  ["wangtiles", "wangtile"],
] as const;

const LAYER_ELEMENTS = ["objectgroup", "imagelayer", "group"];
const SHAPES = ["ellipse", "point", "capsule"] as const;
/** Fields that XML keeps in child elements, or not at all. */
// prettier-ignore
const NOT_ATTRIBUTES = new Set<string>([
  ...SHAPES, "image", "imagewidth", "imageheight", "transparentcolor", "encoding", "compression", "startx", "starty",
]);

function attributesOf(node: Node, element: string, file: string): string {
  const typeIsElement = ["map", "tileset", "layer", ...LAYER_ELEMENTS].includes(element);
  const attributes: Record<string, string> = {};
  for (const [key, value] of fieldsOf(node, file)) {
    const kind = KIND_OF.get(key);
    if (key === "wangid") attributes[key] = node.wangid!.join(",");
    else if (key === "terrain") attributes[key] = node.terrain!.map((index) => (index < 0 ? "" : index)).join(",");
    else if (key === "value" && !Array.isArray(value)) attributes[key] = String(value);
    else if (!kind || kind === "child" || kind === "list" || NOT_ATTRIBUTES.has(key)) continue;
    else if (key !== "type" || !typeIsElement) attributes[key] = String(kind === "boolean" ? Number(value) : value);
  }
  return xmlAttributes(attributes);
}

function* xmlData(layer: Node, indent: string): Chunks {
  const base64 = typeof (layer.chunks?.[0] ?? layer).data === "string";
  const format = base64 ? { encoding: "base64", compression: layer.compression || undefined } : { encoding: "csv" };
  yield `${indent}<data${xmlAttributes(format)}>\n`;
  if (layer.data) yield* ids(layer.data);
  for (const { x, y, width, height, data } of layer.chunks ?? []) {
    yield `${indent} <chunk${xmlAttributes({ x, y, width, height })}>\n`;
    yield* ids(data ?? "");
    yield "\n</chunk>\n";
  }
  yield "\n</data>\n";
}

function* xmlList(items: Node[] | undefined, file: string, indent: string, element: string, around?: string): Chunks {
  if (!items?.length) return;
  if (around) yield `${indent}<${around}>\n`;
  for (const item of items) {
    const name = element === "layer" && LAYER_ELEMENTS.includes(item.type!) ? item.type! : element;
    yield* toXml(item, name, file, around ? `${indent} ` : indent);
  }
  if (around) yield `${indent}</${around}>\n`;
}

function* xmlChildren(node: Node, file: string, indent: string): Chunks {
  if (node.source) return;
  for (const key of ["tileoffset", "grid", "transformations"] as const) {
    if (node[key]) yield* toXml(node[key], key, file, indent);
  }
  const members = Array.isArray(node.value) ? node.value : undefined;
  if (node.type === "list" && members) yield* xmlList(members, file, indent, "item");
  else yield* xmlList(members ?? node.properties, file, indent, "property", "properties");
  if (node.image) {
    const { imagewidth: width, imageheight: height } = node;
    const trans = node.transparentcolor?.replace("#", "");
    yield `${indent}<image${xmlAttributes({ source: link(file, node.image), trans, width, height })}/>\n`;
  }
  if (node.data || node.chunks) yield* xmlData(node, indent);
  if (node.objectgroup) yield* toXml(node.objectgroup, "objectgroup", file, indent);
  for (const [key, element, around] of XML_LISTS) yield* xmlList(node[key], file, indent, element, around);
  for (const shape of SHAPES) if (node[shape]) yield `${indent}<${shape}/>\n`;
  for (const key of ["polygon", "polyline"] as const) {
    const points = node[key]?.map(({ x = 0, y = 0 }) => `${x},${y}`).join(" ");
    if (points !== undefined) yield `${indent}<${key}${xmlAttributes({ points })}/>\n`;
  }
  if (node.text) {
    yield `${indent}<text${attributesOf(node.text, "text", file)}>${escapeXml(node.text.content ?? "")}</text>\n`;
  }
}

export function* toXml(node: Node, element: string, file: string, indent = ""): Chunks {
  const opening = `${indent}<${element}${attributesOf(node, element, file)}`;
  let empty = true;
  for (const chunk of xmlChildren(node, file, `${indent} `)) {
    if (empty) yield `${opening}>\n`;
    empty = false;
    yield chunk;
  }
  yield empty ? `${opening}/>\n` : `${indent}</${element}>\n`;
}
