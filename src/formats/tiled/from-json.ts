import { show } from "../../arguments.js";
import { isObject } from "../json/is-object.js";
import { checkLimit, fail, LIMITS, resolvePath } from "../source.js";
import { KIND_OF, origins, propertyValue, unpackWangId, type Node } from "./document.js";
import { MAX_GID } from "./layer-data.js";

type Json = Record<string, unknown>;

/** A place in a JSON file, such as `layers[2].data`. */
class Place {
  constructor(
    readonly file: string,
    private readonly path = "",
    private readonly depth = 0,
  ) {
    checkLimit(file, depth, "levels of nesting", LIMITS.nesting);
  }

  get place(): string {
    return this.path ? `${this.file}, ${this.path}` : this.file;
  }

  at(key: string | number): Place {
    const path = typeof key === "number" ? `${this.path}[${key}]` : this.path ? `${this.path}.${key}` : key;
    return new Place(this.file, path, this.depth + 1);
  }

  expected(what: string, value: unknown): never {
    return fail(this.place, `expected ${what}, not ${show(value).slice(0, 40)}`);
  }
}

function readIds(value: unknown, place: Place): Uint32Array {
  if (value instanceof Uint32Array) return value;
  if (!Array.isArray(value)) place.expected("a list of tile ids, or base64", value);
  const ids = new Uint32Array(value.length);
  for (let index = 0; index < ids.length; index++) {
    const id: unknown = value[index];
    if (typeof id !== "number" || id >>> 0 !== id) place.at(index).expected(`a tile id from 0 to ${MAX_GID}`, id);
    ids[index] = id as number;
  }
  return ids;
}

/** The members of a class, and the properties of Tiled before 1.2, are plain keys and values. */
const asProperties = (members: Json): Json[] =>
  Object.entries(members).map(([name, value]) => {
    const number = Number.isInteger(value) ? "int" : "float";
    const plain = typeof value === "number" ? number : typeof value === "boolean" ? "bool" : "string";
    return { name, value, type: Array.isArray(value) ? "list" : isObject(value) ? "class" : plain };
  });

function readList(key: string, value: unknown, place: Place): Node[] {
  if (isObject(value) && key === "properties") value = asProperties(value);
  // Before 1.2, tiles were keyed by their id.
  if (isObject(value) && key === "tiles") value = Object.entries(value).map(([id, tile]) => ({ id: +id, ...tile! }));
  if (!Array.isArray(value)) place.expected("a list", value);
  return value.map((item, index) => (key === "properties" ? readProperty : readNode)(item, place.at(index)));
}

function readProperty(json: unknown, place: Place): Node {
  const property = readNode(json, place);
  const type = (property.type = property.type?.trim().toLowerCase() ?? "string");
  const value = (json as Json).value ?? "";
  if (typeof value === "object") property.value = readList("properties", value, place.at("value"));
  else if (type === "file" && value) property.value = resolvePath(place.file, String(value));
  else property.value = propertyValue(type, String(value));
  return property;
}

function readField(key: string, value: unknown, place: Place): unknown {
  if (key === "data") return typeof value === "string" ? value.trim() : readIds(value, place);
  if (key === "wangid" && typeof value === "number") return unpackWangId(value);
  if (key === "wangid" || key === "terrain") {
    return Array.isArray(value) && value.every(Number.isFinite) ? value : place.expected("a list of numbers", value);
  }
  const text = (): string => (typeof value === "object" ? place.expected("text", value) : String(value));
  switch (KIND_OF.get(key)) {
    case "number": {
      const number = typeof value === "string" && value.trim() ? Number(value) : value;
      return Number.isFinite(number) ? number : place.expected("a number", value);
    }
    case "boolean":
      return value === true || value === false || value === 0 || value === 1
        ? Boolean(value)
        : place.expected("true or false", value);
    case "string":
      return text();
    case "keyword":
      return text().trim().toLowerCase();
    case "path":
      return text().trim() && resolvePath(place.file, text().trim());
    case "child":
      return readNode(value, place);
    case "list":
      return readList(key, value, place);
  }
  return undefined;
}

function readNode(json: unknown, place: Place): Node {
  if (!isObject(json)) place.expected("an object", json);
  const node: Node & Json = {};
  origins.set(node, place);
  for (const [spelling, value] of Object.entries(json)) {
    const key = spelling.toLowerCase();
    if ((key === "text" || key === "content") && typeof value === "string") node.content = value;
    else if (value !== null && value !== undefined) {
      const field = readField(key, value, place.at(key));
      if (field !== undefined) node[key] = field;
    }
  }
  for (const layer of node.layers ?? []) layer.type = layer.type?.trim().toLowerCase() ?? "tilelayer";
  return node;
}

/** The tree of a TMJ or TSJ file with this name. */
export const fromJson = (json: unknown, file: string): Node => readNode(json, new Place(file));
