import { resolvePath } from "../source.js";
import type { XmlNode } from "../xml.js";
import { KIND_OF, origins, propertyValue, unpackWangId, type Node } from "./document.js";
import { MAX_GID, parseIds } from "./layer-data.js";

/** The list of its parent that each element joins. */
const LIST_OF = new Map<string, string>(
  Object.entries({
    tileset: "tilesets",
    tile: "tiles",
    object: "objects",
    wangcolor: "colors",
    wangcornercolor: "cornercolors",
    wangedgecolor: "edgecolors",
    wangtile: "wangtiles",
  }),
);

/** Elements that only wrap a list: its key, and the element inside. */
const WRAPPERS = new Map<string, readonly [string, string]>([
  ["wangsets", ["wangsets", "wangset"]],
  ["terraintypes", ["terrains", "terrain"]],
  ["animation", ["animation", "frame"]],
]);

const LAYERS = ["layer", "objectgroup", "imagelayer", "group"];

function numbers(element: XmlNode, attribute: string, separator: string | RegExp = ","): number[] {
  const values = element
    .string(attribute)
    .split(separator)
    .map((text) => (text.trim() === "" ? -1 : Number(text)));
  return values.every(Number.isFinite) ? values : element.fail(`"${attribute}" must be a list of numbers`);
}

function readAttributes(element: XmlNode, file: string): Node {
  const node: Node & Record<string, unknown> = {};
  origins.set(node, element);
  for (const attribute of element.attributeNames) {
    const key = attribute.toLowerCase();
    const kind = KIND_OF.get(key);
    if (kind === "number") node[key] = element.number(attribute);
    else if (kind === "boolean") node[key] = element.boolean(attribute);
    else if (kind === "string") node[key] = element.raw(attribute);
    else if (kind === "keyword") node[key] = element.string(attribute).toLowerCase();
    else if (kind === "path") node[key] = element.string(attribute) && resolvePath(file, element.string(attribute));
    else if (key === "terrain") node.terrain = numbers(element, attribute);
    else if (key === "wangid") {
      const ids = numbers(element, attribute);
      node.wangid = ids.length === 1 ? unpackWangId(ids[0]) : ids;
    }
  }
  return node;
}

function readProperty(element: XmlNode, file: string): Node {
  const property = readAttributes(element, file);
  const type = (property.type = property.type?.trim().toLowerCase() ?? "string");
  if (type === "class" || type === "list") {
    const members = type === "list" ? element.children("item") : element.child("properties")?.children("property");
    property.value = members?.map((member) => readProperty(member, file)) ?? [];
  } else {
    const text = element.raw("value") ?? element.content;
    property.value = type === "file" && text ? resolvePath(file, text) : propertyValue(type, text);
  }
  return property;
}

function readData(layer: Node, element: XmlNode, file: string): void {
  const { encoding, compression } = readAttributes(element, file);
  if (encoding === "base64") Object.assign(layer, { encoding, compression });
  else if (encoding && encoding !== "csv") element.fail(`"encoding" must be csv or base64, not "${encoding}"`);

  const idsIn = (holder: XmlNode): Node["data"] => {
    if (encoding === "base64") return holder.content.trim();
    if (encoding === "csv") return parseIds(holder.content, holder);
    return Uint32Array.from(holder.children("tile"), (tile) => tile.integer("gid", 0, 0, MAX_GID));
  };
  const chunks = element.children("chunk");
  if (chunks.length === 0) layer.data = idsIn(element);
  else layer.chunks = chunks.map((chunk) => Object.assign(readAttributes(chunk, file), { data: idsIn(chunk) }));
}

function readImage(owner: Node, element: XmlNode, file: string): void {
  if (element.child("data")) element.fail("this picture is embedded; save it as a file, and refer to that");
  const { source, width, height } = readAttributes(element, file);
  Object.assign(owner, { image: source, imagewidth: width, imageheight: height });
  if (element.has("trans")) owner.transparentcolor = element.string("trans").replace(/^#?/, "#");
}

function readPoints(element: XmlNode): Node[] {
  const values = element.string("points") ? numbers(element, "points", /[\s,]+/) : [];
  return Array.from({ length: values.length >> 1 }, (_, index) => ({ x: values[2 * index], y: values[2 * index + 1] }));
}

/** The tree of a TMX or TSX element in the file with this name. */
export function fromXml(element: XmlNode, file: string): Node {
  const node = readAttributes(element, file);
  const fields = node as Record<string, unknown>;
  const append = (key: string, item: Node): number => ((fields[key] ??= []) as Node[]).push(item);

  if (LAYERS.includes(element.name)) node.type = element.name === "layer" ? "tilelayer" : element.name;
  if (element.name === "text") node.content = element.content;
  for (const child of element.children()) {
    const { name } = child;
    const wrapper = WRAPPERS.get(name);
    if (wrapper) fields[wrapper[0]] = child.children(wrapper[1]).map((item) => fromXml(item, file));
    else if (LIST_OF.has(name)) append(LIST_OF.get(name)!, fromXml(child, file));
    else if (LAYERS.includes(name) && element.name !== "tile") append("layers", fromXml(child, file));
    else if (name === "properties") node.properties = child.children("property").map((one) => readProperty(one, file));
    else if (name === "data") readData(node, child, file);
    else if (name === "image") readImage(node, child, file);
    else if (name === "polygon" || name === "polyline") node[name] = readPoints(child);
    else if (name === "ellipse" || name === "point" || name === "capsule") node[name] = true;
    else if (KIND_OF.get(name) === "child") fields[name] = fromXml(child, file);
  }
  return node;
}
