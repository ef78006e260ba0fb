/** Rules from the edges of pictures. Real art is shaded and textured, so edges that belong together are seldom equal. */
import { badInput, show, tooLarge } from "../../arguments.js";
import type { Model, RgbaImage, SideRules } from "../../model/model.js";
import { classify } from "../../model/rules.js";
import type { Step } from "../../topology/topology.js";

/**
 * How much worse than an edge's best match another may be. More joins terrains of like colour, and less parts the
 * variants of one terrain. test/formats/sheets.test.js compares the outcome with rules that artists wrote.
 */
const TOLERANCE = 0.02;
/** An edge whose best match is worse than this has no partner. Less would refuse tiles with a bevel. */
const WORST_MATCH = 0.2;
/** Colours are averaged over this share of an edge. Less sees the grain of a texture, and more misses a thin road. */
const BLUR = 1 / 4;
/** The places along an edge at which colours are compared. */
const MAX_PLACES = 13;
/** Every edge is compared with every other. */
const MAX_TILES = 4096;

/** North, east, south and west. */
export const STEPS: readonly Step[] = [
  [0, -1, 0],
  [1, 0, 0],
  [0, 1, 0],
  [-1, 0, 0],
];

/** Red, green, blue and alpha from 0 to 1, for each place. */
export type Edge = Float32Array;

/** Where the pixels that lie furthest along a step start in the picture's bytes: a row, a column or a corner. */
export function outermost({ width, height }: RgbaImage, [dx, dy]: Step): number[] {
  const along = (step: number, size: number): number[] =>
    step ? [step > 0 ? size - 1 : 0] : Array.from({ length: size }, (_, at) => at);
  return along(dy, height).flatMap((y) => along(dx, width).map((x) => 4 * (x + y * width)));
}

export function edgeOf(image: RgbaImage, step: Step): Edge {
  const { data } = image;
  const pixels = outermost(image, step);
  const span = Math.ceil(pixels.length * BLUR);
  const places = Math.min(MAX_PLACES, pixels.length - span + 1);
  const edge = new Float32Array(4 * places);
  for (let place = 0; place < places; place++) {
    const first = Math.round((place * (pixels.length - span)) / Math.max(1, places - 1));
    for (const at of pixels.slice(first, first + span)) {
      const share = data[at + 3] / 255 / span;
      for (let channel = 0; channel < 3; channel++) edge[4 * place + channel] += (share * data[at + channel]) / 255;
      edge[4 * place + 3] += share;
    }
  }
  return edge;
}

/**
 * From 0 for equal edges to 1 for black beside white. Large differences count more than many small ones.
 * Beyond `limit` it is Infinity, which most pairs reach at their first places.
 */
export function distance(a: Edge, b: Edge, limit = Infinity): number {
  const places = a.length / 4;
  let sum = 0;
  for (let at = 0; at < a.length; at += 4) {
    const red = Math.abs(a[at] - b[at]);
    const green = Math.abs(a[at + 1] - b[at + 1]);
    const blue = Math.abs(a[at + 2] - b[at + 2]);
    const alpha = Math.abs(a[at + 3] - b[at + 3]);
    const most = Math.max(red, green, blue, alpha);
    sum += most * most;
    if (sum > limit * limit * places) return Infinity;
  }
  return Math.fround(Math.sqrt(sum / places));
}

/** The distance of an edge from its own first colour. */
export const unevenness = (edge: Edge): number =>
  distance(
    edge,
    edge.map((_, at) => edge[at % 4]),
  );

/** Tells whether two facing edges are nearly as close as the best match of one of them. */
function matcher(own: Edge[], facing: Edge[], tolerance: number): (a: number, b: number) => boolean {
  const count = own.length;
  const distances = new Float32Array(count * count);
  const [bestOfOwn, bestOfFacing] = [own, facing].map(() => new Float32Array(count).fill(Infinity));
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < count; b++) {
      const found = (distances[a * count + b] = distance(own[a], facing[b], WORST_MATCH + tolerance));
      if (found > WORST_MATCH) continue;
      bestOfOwn[a] = Math.min(bestOfOwn[a], found);
      bestOfFacing[b] = Math.min(bestOfFacing[b], found);
    }
  }
  const counted = (best: number): number => (best < Infinity ? best : 0);
  return (a, b) => distances[a * count + b] <= Math.max(counted(bestOfOwn[a]), counted(bestOfFacing[b])) + tolerance;
}

function imagesOf({ tiles }: Model): RgbaImage[] {
  if (tiles.length > MAX_TILES)
    tooLarge(`${tiles.length} tiles are more than the limit of ${MAX_TILES} for matching edges; check the tile size`);
  const sizeOf = ({ image }: Model["tiles"][number]): string => `${image?.width}×${image?.height}`;
  const odd = tiles.find((tile) => sizeOf(tile) !== sizeOf(tiles[0]));
  if (odd)
    badInput(`tiles need one size, but "${tiles[0].name}" is ${sizeOf(tiles[0])} and "${odd.name}" is ${sizeOf(odd)}`);
  return tiles.map(({ image }) => image!);
}

/** The pairs of a model's tiles whose edges nearly match, on each side within a layer. */
export function nearRules(model: Model, tolerance = TOLERANCE): SideRules[] {
  if (typeof tolerance !== "number" || !(tolerance >= 0 && tolerance <= 1))
    badInput(`tolerance must be a number from 0 to 1, not ${show(tolerance)}`);
  const { topology } = model;
  const images = imagesOf(model);
  const edgesAt = (side: number): Edge[] => images.map((image) => edgeOf(image, topology.steps[0][side]));
  const all = Uint16Array.from(images.keys());
  const rules: SideRules[] = [];
  topology.opposite.forEach((facing, side) => {
    if (side > facing) return;
    const fits = topology.steps[0][side][2] ? (): boolean => false : matcher(edgesAt(side), edgesAt(facing), tolerance);
    rules[side] = classify(all.length, (a) => all.filter((b) => fits(a, b)));
    rules[facing] = classify(all.length, (b) => all.filter((a) => fits(a, b)));
  });
  return rules;
}
