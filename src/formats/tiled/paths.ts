/** The paths in a Tiled tree. Trees from saved maps have not been checked, so nothing here relies on their shape. */
import { badInput } from "../../arguments.js";
import { isObject } from "../json/is-object.js";
import { LIMITS, type Files } from "../source.js";
import { KIND_OF } from "./document.js";

export const holdsPath = (node: { readonly type?: unknown }, key: string): boolean =>
  KIND_OF.get(key) === "path" || (key === "value" && node.type === "file");

/** A copy of a tree with each path changed. The data of layers is shared. */
export function withPaths(value: unknown, change: (path: string) => string, depth = 0): unknown {
  if (depth > 3 * LIMITS.nesting) badInput("a Tiled layout is nested too deeply");
  if (Array.isArray(value)) return value.map((item) => withPaths(item, change, depth + 1));
  if (!isObject(value)) return value;
  const changed = ([key, member]: [string, unknown]): [string, unknown] => {
    if (typeof member === "string") return [key, member && holdsPath(value, key) ? change(member) : member];
    return [key, key === "data" ? member : withPaths(member, change, depth + 1)];
  };
  return Object.fromEntries(Object.entries(value).map(changed));
}

export function protectPaths(tree: unknown, files: Files): void {
  if (!files?.protect) return;
  const paths = new Set<string>();
  withPaths(tree, (path) => (paths.add(path), path));
  for (const path of paths) files.protect(path);
}
