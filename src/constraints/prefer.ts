import { badInput } from "../arguments.js";
import { Palette } from "../model/learned/palette.js";
import { readSample, type SampleGrid, type Sample } from "../model/learned/sample.js";
import { seedBits } from "../seed.js";
import {
  boxOfSize,
  overlap,
  showPoint,
  showSize,
  volume,
  type Area,
  type Box,
  type Point,
} from "../topology/geometry.js";
import { readArea, readExtent, readPoint } from "./areas.js";
import type { BoundConstraint, Scope, Sketch } from "./constraint.js";
import { withKind, type Kind } from "./bind.js";
import { noiseOf } from "./fields/noise.js";
import { countOf } from "./fields/places.js";
import { formIn, tilesOfWords } from "./sketch-words.js";
import { joinWishes } from "./wishes/wishes.js";

export interface PreferConstraint {
  readonly kind: "prefer";
  readonly piece: Sample;
  readonly at?: Point | Area;
}

export const PREFER: Kind<PreferConstraint> = { name: "prefer", bind: bindPrefer, keys: "piece at" };

/** The map is as near to a piece as it can be. It lies at a place, or is stretched over an area or the whole map. */
export const prefer = /* @__PURE__ */ withKind(PREFER, (piece: Sample, at?: Point | Area): PreferConstraint => ({
  kind: "prefer",
  piece,
  at,
}));

/** In cells of a stretched sketch: how far its borders wander, as a standard deviation. */
const WANDER = 0.13;

/** Where each position lies among the cells of a sketch. */
const cellsAlong = (positions: readonly number[], start: number, length: number, cells: number): number[] =>
  positions.map((at) => ((at - start + 0.5) * cells) / length);

/** Of the words at the corners of a square, that with the most weight at a point in it. This rounds a sketch's corners. */
function vote(a: number, b: number, c: number, d: number, east: number, south: number): number {
  const ofD = east * south;
  const ofC = south - ofD + (c === d ? ofD : 0);
  const ofB = east - ofD + (b === c ? ofC : b === d ? ofD : 0);
  const ofA = 1 - east - south + ofD + (a === b ? ofB : a === c ? ofC : a === d ? ofD : 0);
  return ofA >= ofB && ofA >= ofC && ofA >= ofD ? a : ofB >= ofC && ofB >= ofD ? b : ofC >= ofD ? c : d;
}

/** For a point among the cells of a sketch. */
function wordNear({ width, height, cells }: SampleGrid, x: number, y: number, layer: number): number {
  const across = x < 0.5 ? 0 : x > width - 0.5 ? width - 1 : x - 0.5;
  const down = y < 0.5 ? 0 : y > height - 0.5 ? height - 1 : y - 0.5;
  const column = across | 0;
  const row = down | 0;
  const first = column + width * (row + height * layer);
  const right = column + 1 < width ? 1 : 0;
  const below = row + 1 < height ? first + width : first;
  const a = cells[first];
  const b = cells[first + right];
  const c = cells[below];
  const d = cells[below + right];
  return a === b && a === c && a === d ? a : vote(a, b, c, d, across - column, down - row);
}

export function wordsOver(grid: SampleGrid, box: Box, { space, seed }: Scope): Sketch["wordsAt"] {
  const scale = Math.max(box.width / grid.width, box.height / grid.height);
  const wanders =
    scale > 1
      ? seedBits(`sketch ${seed}`, 0).map((bits) => noiseOf(scale, bits, space, { shape: (value) => WANDER * value }))
      : [];
  return (places) => {
    const words = new Int32Array(countOf(places));
    const xs = cellsAlong(places.xs, box.x, box.width, grid.width);
    const ys = cellsAlong(places.ys, box.y, box.height, grid.height);
    const zs = cellsAlong(places.zs, box.z, box.depth, grid.depth).map(Math.floor);
    const [dx, dy] = wanders.map((noise) => noise(places));
    let at = 0;
    for (const y of ys) {
      for (const z of zs) {
        const line = grid.width * (Math.floor(y) + grid.height * z);
        if (dx) for (let x = 0; x < xs.length; x++, at++) words[at] = wordNear(grid, xs[x] + dx[at], y + dy[at], z);
        else for (let x = 0; x < xs.length; x++, at++) words[at] = grid.cells[line + (xs[x] | 0)];
      }
    }
    return words;
  };
}

function readBox(grid: SampleGrid, at: Point | Area | undefined, scope: Scope): Box {
  const { space, origin } = scope;
  if (at === undefined || (typeof at === "object" && at !== null && "width" in at)) {
    readArea(at, scope, "prefer");
    const box = readExtent(at, scope, "prefer") ?? badInput("in a World, prefer needs a place or an area to lie in");
    if (grid.width <= box.width && grid.height <= box.height && grid.depth <= box.depth) return box;
    const target = at ? "its area" : "the map";
    return badInput(`the sketch of prefer is ${showSize(grid)}, but ${target} is only ${showSize(box)}`);
  }
  readPoint(at, scope, "prefer");
  const box = { ...boxOfSize(grid), x: at.x, y: at.y, z: at.z ?? 0 };
  if (box.z + box.depth > space.depth || (!origin && volume(overlap(box, boxOfSize(space))!) < volume(box))) {
    badInput(`prefer(${showSize(box)} at ${showPoint(at)}) reaches outside the map, which is ${showSize(space)}`);
  }
  return box;
}

function bindPrefer({ piece, at }: PreferConstraint, scope: Scope): BoundConstraint {
  const palette = new Palette();
  const grid = readSample(piece, "the sketch of prefer", palette);
  const box = readBox(grid, at, scope);
  const stretched = volume(box) > volume(grid);
  return {
    describe: () => `prefer(${showSize(grid)})`,
    sketch: {
      box,
      stretched,
      words: tilesOfWords(palette.tiles, formIn(piece) !== undefined, scope, stretched, "prefer"),
      wordsAt: wordsOver(grid, box, scope),
    },
    joinWishes,
    check(): void {},
  };
}
