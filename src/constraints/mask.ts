import { badInput, show } from "../arguments.js";
import { characters, rowsOfText } from "../model/characters.js";
import type { RgbaImage } from "../model/model.js";
import { checkImage } from "../model/pixels.js";
import { boxOfSize, eachLine, showSize, volume, type Size } from "../topology/geometry.js";
import { indexIn } from "./areas.js";
import { FREE, type BoundConstraint, type Scope } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { bindPiece } from "./pieces.js";

type MaskRow = string | readonly (boolean | number)[];

/** As large as the map, or as one layer of it. Transparent pixels, false, 0 and the characters " .0" are left out. */
export type MaskShape =
  | RgbaImage
  | string
  | readonly MaskRow[]
  | readonly (readonly MaskRow[])[]
  | ((x: number, y: number, z: number) => boolean);

export interface MaskConstraint {
  readonly kind: "mask";
  readonly shape: MaskShape;
}

export const MASK: Kind<MaskConstraint> = {
  name: "mask",
  bind: bindMask,
  keys: "shape",
  whyGlobal: "needs a map with edges",
};

/** The map has this shape. The cells outside it hold a transparent tile named "". */
export const mask = /* @__PURE__ */ withKind(MASK, (shape: MaskShape): MaskConstraint => ({ kind: "mask", shape }));

const OUTSIDE: readonly unknown[] = [false, 0, " ", ".", "0"];

function readShape(shape: MaskShape, space: Size): (x: number, y: number, z: number) => unknown {
  if (typeof shape === "function") return shape;
  const misfit = (what: string): never => badInput(`the mask has ${what}, but the map is ${showSize(space)}`);
  if (typeof shape === "object" && shape !== null && !Array.isArray(shape)) {
    const { width, height, data } = checkImage(shape as RgbaImage, "the mask");
    if (width !== space.width || height !== space.height) misfit(`${width}×${height} pixels`);
    return (x, y) => data[4 * (x + width * y) + 3];
  }
  const given: unknown = typeof shape === "string" ? rowsOfText(shape) : shape;
  const list = (value: unknown): unknown[] =>
    Array.isArray(value) ? value : badInput(`the mask must be an image, rows or a function, but has ${show(value)}`);
  const [first] = list(given);
  const layered =
    Array.isArray(first) && (Array.isArray(first[0]) || (space.depth > 1 && typeof first[0] === "string"));
  if (layered && list(given).length !== space.depth) misfit(`${list(given).length} layers`);
  const layers = (layered ? list(given) : [given]).map((rows) => {
    if (list(rows).length !== space.height) misfit(`${list(rows).length} rows`);
    return list(rows).map((row) => {
      // Editors strip the spaces at the end of a line.
      const cells = typeof row === "string" ? characters(row.trimEnd()) : list(row);
      if (cells.length > space.width || (Array.isArray(row) && cells.length < space.width))
        misfit(`a row of ${cells.length}`);
      return cells;
    });
  });
  return (x, y, z) => !OUTSIDE.includes(layers[layered ? z : 0][y][x] ?? 0);
}

function bindMask({ shape }: MaskConstraint, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const inside = readShape(shape, space);
  const box = boxOfSize(space);
  const tiles = new Int32Array(volume(box));
  eachLine(box, (y, z) => {
    const line = indexIn(box, { x: 0, y, z });
    for (let x = 0; x < box.width; x++) tiles[line + x] = inside(x, y, z) ? FREE : names.blank;
  });
  return { ...bindPiece({ box, tiles }, scope, "the mask"), masks: true };
}
