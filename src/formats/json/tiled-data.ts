import { isObject } from "./parse.js";

/** The part of a tile's `data` that came from Tiled. */
export const tiledPart = (data: unknown): Record<string, unknown> | undefined =>
  isObject(data) && isObject(data.tiled) ? data.tiled : undefined;
