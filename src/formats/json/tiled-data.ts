/** What JSON files need to know of the `data` of tiles that came from Tiled. */
import { badInput } from "../../arguments.js";
import { LIMITS } from "../source.js";
import { isObject } from "./parse.js";

/** The keys of a Tiled layout that hold paths. */
const PATH_KEYS = ["image", "source", "template"];

export function withPaths(value: unknown, change: (path: string) => string, depth = 0): unknown {
  if (depth > 3 * LIMITS.nesting) badInput("a Tiled layout is nested too deeply");
  if (Array.isArray(value)) return value.map((item) => withPaths(item, change, depth + 1));
  if (!isObject(value)) return value;
  const changed = ([key, member]: [string, unknown]): [string, unknown] => [
    key,
    PATH_KEYS.includes(key) && typeof member === "string" && member
      ? change(member)
      : withPaths(member, change, depth + 1),
  ];
  return Object.fromEntries(Object.entries(value).map(changed));
}

export const tiledPart = (data: unknown): Record<string, unknown> | undefined =>
  isObject(data) && isObject(data.tiled) ? data.tiled : undefined;
