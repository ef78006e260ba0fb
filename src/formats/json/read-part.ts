import type { Part } from "../../model/model.js";
import type { JsonDocument } from "./parse.js";
import { failAt, type Path } from "./validate.js";

/** `path` is that of the tile. */
export function readPart(document: JsonDocument, part: Part | undefined, path: Path): { part?: Part } {
  if (!part) return {};
  const isInside = part.x < part.width && part.y < part.height && part.z < part.depth;
  return isInside ? { part } : failAt(document, [...path, "part"], "must lie inside its width, height and depth");
}
