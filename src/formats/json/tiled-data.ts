import { isObject } from "./is-object.js";

const editorOf = (data: Record<string, unknown>): string => (isObject(data.ldtk) ? "ldtk" : "tiled");

/** The part of a tile's `data` that came from Tiled or LDtk. */
export function tiledPart(data: unknown): Record<string, unknown> | undefined {
  const part = isObject(data) && data[editorOf(data)];
  return isObject(part) ? part : undefined;
}

/** The data of such a tile, with another layout in that part. */
export const withLayout = (data: unknown, layout: unknown): object => ({
  ...data!,
  [editorOf(data as Record<string, unknown>)]: { ...tiledPart(data), layout },
});
