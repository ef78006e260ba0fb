import { badInput } from "../../arguments.js";
import type { RgbaImage, Tile } from "../../model/model.js";
import { relativePath } from "../source.js";
import { withPaths } from "../tiled/paths.js";
import { isObject } from "./is-object.js";
import type { ImageSource } from "./schema/values.js";
import { editorPart, withLayout } from "../editor-data.js";

export function inlineImage({ width, height, data }: RgbaImage): ImageSource {
  let binary = "";
  for (let at = 0; at < data.length; at += 8192) binary += String.fromCharCode(...data.subarray(at, at + 8192));
  return { width, height, rgba: btoa(binary) };
}

function checkPlain(tileName: string, data: unknown): void {
  function check(this: Record<string, unknown>, key: string, value: unknown): unknown {
    const given = this[key];
    const isPlain = isObject(given)
      ? [Object.prototype, null].includes(Object.getPrototypeOf(given))
      : typeof given !== "function" &&
        typeof given !== "symbol" &&
        (typeof given !== "number" || Number.isFinite(given));
    if (!isPlain) throw new TypeError();
    return value;
  }
  try {
    JSON.stringify(data, check);
  } catch {
    badInput(`the data of tile "${tileName}" cannot be stored as JSON; use plain objects, arrays, text and numbers`);
  }
}

/** Tiles from an editor share a layout, which is stored once, with paths that start from the file. */
export class DataWriter {
  private readonly layouts = new Map<unknown, number>();

  constructor(private readonly fileName: string | undefined) {}

  stored({ name, data }: Tile): unknown {
    const ofEditor = editorPart(data);
    if (isObject(ofEditor?.layout) && !this.layouts.has(ofEditor.layout))
      this.layouts.set(ofEditor.layout, this.layouts.size);
    const layout = this.layouts.get(ofEditor?.layout);
    const stored = layout === undefined ? data : withLayout(data, layout);
    checkPlain(name, stored);
    return stored;
  }

  /** To be asked for after the data of every tile. */
  get tiledLayouts(): unknown[] | undefined {
    const { fileName } = this;
    const relative = (path: string): string => (fileName === undefined ? path : relativePath(fileName, path));
    return this.layouts.size > 0 ? Array.from(this.layouts.keys(), (layout) => withPaths(layout, relative)) : undefined;
  }
}
