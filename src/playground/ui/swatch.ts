import type { Model, RgbaImage } from "../../index.js";
import { lookOf, mapOf, pictureOf } from "../look.js";
import { imageDataOf } from "../workers/pictures.js";
import { element } from "./dom.js";

export function show(canvas: HTMLCanvasElement, image: RgbaImage): HTMLCanvasElement {
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")!.putImageData(imageDataOf(image), 0, 0);
  return canvas;
}

export const swatch = (image: RgbaImage): HTMLCanvasElement =>
  show(element("canvas", { className: "swatch", ariaHidden: "true" }), image);

export const tileSwatch = (model: Model, tile: number): HTMLCanvasElement =>
  swatch(pictureOf(mapOf({ ...model, tiles: [model.tiles[tile]] }, Uint16Array.of(0)), lookOf(model)));

export function patternSwatch(model: Model, pattern: number): HTMLCanvasElement {
  if (model.kind !== "overlapping") return tileSwatch(model, pattern);
  const { width, height, depth } = model.window;
  const size = width * height * depth;
  const cells = model.patterns.subarray(pattern * size, (pattern + 1) * size);
  return swatch(pictureOf(mapOf(model, cells, width, height), lookOf(model)));
}
