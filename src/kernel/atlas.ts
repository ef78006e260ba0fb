// A model's examples as the kernel reads them; see assembly/stamps/example.ts.

import { tooLarge } from "../arguments.js";
import { runLimitsOf } from "../model/learned/runs.js";
import { commonestOf } from "../model/lessons/sample-facts.js";
import { sampleOf, type Model, type PatternGrid } from "../model/model.js";
import { remember } from "../remember.js";
import { boxOfSize, eachLine, modulo, type Box } from "../topology/geometry.js";
import { discOf, hasColumns, type Disc } from "./disc.js";

/** In rows of patterns: a hole that is read, or a cell on which nothing is written. */
export const NO_PATTERN = 0xffff;

export const WORDS_PER_SPOT = 4;

/** Margins included. Each place takes about 14 bytes. */
const MAX_PLACES = 2 ** 26;

/**
 * What a cell of a stamp costs beyond an edge that cuts through something, for each repeat of the place.
 * A wood in a corner would repeat into a band. More would cost the map its share of woods.
 */
const CUT_THROUGH = 20;

export interface Atlas {
  readonly patterns: Uint16Array;
  readonly levels: Uint16Array;
  /** For each place, the sample that it is of. */
  samples(): Uint16Array;
  readonly levelCount: number;
  readonly heightCount: number;
  /** 1 along an axis without rooms. */
  readonly room: { readonly width: number; readonly height: number };
  readonly starts: Uint32Array;
  readonly lists: Uint32Array;
  readonly runLimits: Uint16Array;
  readonly spots: Int32Array;
  readonly stampedCount: number;
  readonly copyCost: number;
  /** -1 unless stamps are columns. */
  readonly sky: number;
  /** Some example does not wrap. */
  readonly hasEdges: boolean;
  readonly twoRows: number;
  readonly layer: number;
  readonly corner: number;
}

type Step = (x: number, y: number, z: number) => number;

/** For each step, its lane in strips of eight places. The strips are numbered in the order of their first steps. */
function lanesOf(steps: readonly number[]): number[] {
  const firsts = new Map<number, number>();
  let first = -Infinity;
  for (const step of [...steps].sort((a, b) => a - b)) firsts.set(step, step < first + 8 ? first : (first = step));
  const strips = new Map<number, number>();
  return steps.map((step) => 8 * remember(strips, firsts.get(step)!, () => strips.size) + step - firsts.get(step)!);
}

function packed({ spots }: Disc, stepOf: Step): Int32Array {
  const words = new Int32Array(WORDS_PER_SPOT * spots.length);
  const [bytes, floats] = [new Int8Array(words.buffer), new Float32Array(words.buffer)];
  const steps = spots.map(({ x, y, z }) => stepOf(x, y, z));
  const lanes = lanesOf(steps);
  spots.forEach(({ x, y, z, shift, cost }, spot) => {
    const at = WORDS_PER_SPOT * spot;
    words[at] = steps[spot];
    floats[at + 1] = cost;
    bytes.set([x, x + shift, y, z], 4 * at + 8);
    words[at + 3] = lanes[spot];
  });
  return words;
}

/** What fills the layers above the examples: the commonest pattern of their highest. */
function skyOf(grids: readonly PatternGrid[], patternCount: number): number {
  const counts = new Uint32Array(patternCount);
  for (const { cells, width, height } of grids)
    for (const pattern of cells.subarray(-width * height)) counts[pattern]++;
  return commonestOf(counts);
}

/** Lists the places of each pattern, and then those of each level in an order that jumps evenly about. */
function listsOf(
  places: Uint32Array,
  patterns: Uint16Array,
  levels: Uint16Array,
  patternCount: number,
  levelCount: number,
): Pick<Atlas, "starts" | "lists"> {
  const starts = new Uint32Array(patternCount + levelCount + 1);
  for (const place of places) {
    starts[patterns[place]]++;
    starts[patternCount + levels[place]]++;
  }
  for (let list = 1; list < starts.length; list++) starts[list] += starts[list - 1];
  const lists = new Uint32Array(2 * places.length);
  // An odd stride near the golden section visits every index below a power of two.
  const size = 2 ** (32 - Math.clz32(places.length));
  for (let turn = 0, at = 0; turn < size; turn++, at = (at + ((size * 0.618) | 1)) % size) {
    if (at >= places.length) continue;
    lists[--starts[patterns[places[at]]]] = places[at];
    lists[--starts[patternCount + levels[places[at]]]] = places[at];
  }
  return { starts, lists };
}

/** Columns are chosen by their height alone, and a level is 16 bits. */
function roomOf(model: Model, heightCount: number): Atlas["room"] {
  const { x, y } = model.examples!.lessons?.rooms ?? {};
  const [width, height] = [x?.length ?? 1, y?.length ?? 1];
  return hasColumns(model) || width * height * heightCount > NO_PATTERN ? { width: 1, height: 1 } : { width, height };
}

/** Visits the places around a grid whose nearest cell is not plain ground. */
function eachCutThrough(
  { width, height, cells }: PatternGrid,
  margin: number,
  plain: number,
  visit: (x: number, y: number) => void,
): void {
  const within = (at: number, length: number): number => Math.max(0, Math.min(length - 1, at));
  for (let y = -margin; y < height + margin; y++) {
    for (let x = -margin; x < width + margin; x += x === -1 && y === within(y, height) ? width + 1 : 1) {
      const nearest = cells[within(x, width) + width * within(y, height)];
      if (nearest >= 0 && nearest !== plain) visit(x, y);
    }
  }
}

function layOut(model: Model): Atlas {
  const { topology, weights } = model;
  const { grids, upright, novelty } = model.examples!;
  const [hex, solid] = [topology.name === "hex", topology.name === "cube"];
  const disc = discOf(model);
  // Even, since hex rows alternate.
  const margin = (disc.reach + 2) & ~1;
  const largest = (axis: "width" | "height" | "depth"): number =>
    grids.reduce((most, grid) => Math.max(most, grid[axis]), 1);
  const rowsOf = ({ height }: PatternGrid): number => height + (height & 1) + 2 * margin;
  const pitch = largest("width") + 2 * margin;
  const layer = pitch * grids.reduce((sum, grid) => sum + rowsOf(grid), 0);
  const stepOf: Step = (x, y, z) => x - (hex ? y >> 1 : 0) + pitch * y + layer * z;
  // A place is tried a step from a real one, and then compared a step further.
  const guard = 2 * stepOf(margin, margin, disc.layers);
  const size = layer * largest("depth") + 2 * guard;
  if (size > MAX_PLACES) {
    tooLarge(
      `laid side by side, the samples and their turned copies take ${size} cells, and the limit is ${MAX_PLACES}; ` +
        "use fewer or smaller ones, ones of like shapes, or a lower symmetry",
    );
  }
  const patterns = new Uint16Array(size).fill(NO_PATTERN);
  const levels = new Uint16Array(patterns.length);
  const heightCount = upright ? Math.min(NO_PATTERN, largest(solid ? "depth" : "height")) : 1;
  const room = roomOf(model, heightCount);
  const levelCount = heightCount * room.width * room.height;
  const places: number[] = [];
  const plain = commonestOf(weights);
  let top = margin;
  const firsts: number[] = [];
  for (const grid of grids) {
    const { width, height, cells, periodic } = grid;
    firsts.push(stepOf(0, top - margin, 0));
    // The margin of a grid that wraps shows its other side.
    const beyond = periodic ? margin : 0;
    const box: Box = { ...boxOfSize(grid), y: -beyond, height: height + 2 * beyond };
    eachLine(box, (y, z) => {
      const rise = hasColumns(model) ? z : Math.floor(((modulo(y, height) + 0.5) / height) * heightCount);
      const level = room.width * (modulo(y, room.height) + room.height * rise);
      const line = width * (modulo(y, height) + height * z);
      for (let x = -beyond; x < width + beyond; x++) {
        const pattern = cells[line + modulo(x, width)];
        if (pattern < 0) continue;
        const place = guard + stepOf(x + margin, top + y, z);
        patterns[place] = pattern;
        levels[place] = level + modulo(x, room.width);
        if (x >= 0 && x < width && y >= 0 && y < height) places.push(place);
      }
    });
    if (model.examples!.lessons && !periodic && !upright && !solid)
      eachCutThrough(grid, margin, plain, (x, y) => (levels[guard + stepOf(x + margin, top + y, 0)] = CUT_THROUGH));
    top += rowsOf(grid);
  }
  let samples: Uint16Array | undefined;
  function listSamples(): Uint16Array {
    const list = new Uint16Array(size);
    for (let z = 0; z < largest("depth"); z++)
      grids.forEach((grid, at) => list.fill(sampleOf(grid, at), guard + firsts[at] + layer * z));
    return list;
  }
  return {
    samples: () => (samples ??= listSamples()),
    ...{ patterns, levels, levelCount, heightCount, room, layer, twoRows: stepOf(0, 2, 0) },
    hasEdges: grids.some(({ periodic }) => !periodic),
    ...listsOf(Uint32Array.from(places), patterns, levels, weights.length, levelCount),
    spots: packed(disc, stepOf),
    runLimits: runLimitsOf(model),
    corner: guard + stepOf(margin, margin, 0),
    stampedCount: disc.stampedCount,
    copyCost: 12 * novelty * novelty,
    sky: hasColumns(model) ? skyOf(grids, weights.length) : -1,
  };
}

const known = new WeakMap<Model, Atlas>();

export const atlasOf = (model: Model): Atlas => remember(known, model, () => layOut(model));
