// A model's examples as the kernel reads them; see assembly/stamps/example.ts.

import type { Examples, Model, PatternGrid } from "../model/model.js";
import { remember } from "../remember.js";
import { boxOfSize, eachLine, modulo, type Box } from "../topology/geometry.js";

/** In rows of patterns: a hole that is read, or a cell on which nothing is written. */
export const NO_PATTERN = 0xffff;

/** So many cells beyond a stamp are compared too. */
const COMPARED_BEYOND = 1.2;
/** At this distance from the centre, a misfit costs half as much. */
const HALF_COST_DISTANCE = 3;

export interface Atlas {
  readonly patterns: Uint16Array;
  readonly levels: Uint16Array;
  readonly levelCount: number;
  readonly starts: Uint32Array;
  readonly lists: Uint32Array;
  /** Three words for each spot of the disc. */
  readonly spots: Int32Array;
  readonly stampedCount: number;
  readonly copyCost: number;
  /** Some example does not wrap. */
  readonly hasEdges: boolean;
  readonly twoRows: number;
  readonly layer: number;
}

type Step = (x: number, y: number, z: number) => number;

/** Novelty trades the size of the parts that are taken whole against the number of seams between them. */
function stampOf({ novelty }: Examples): { radius: number; copyCost: number } {
  return { radius: 8.5 - 6 * novelty, copyCost: 12 * novelty * novelty };
}

function discOf(radius: number, { topology }: Model, stepOf: Step): Pick<Atlas, "spots" | "stampedCount"> {
  const reach = Math.floor(radius + COMPARED_BEYOND);
  const layers = topology.name === "cube" ? reach : 0;
  const disc: { distance: number; x: number; y: number; z: number; shift: number }[] = [];
  eachLine({ x: 0, y: -reach, z: -layers, width: 1, height: 2 * reach + 1, depth: 2 * layers + 1 }, (y, z) => {
    const shift = topology.name === "hex" ? y & 1 : 0;
    for (let x = -reach; x <= reach; x++) {
      const distance = Math.sqrt((x + shift / 2) * (x + shift / 2) + y * y + z * z);
      if (distance <= radius + COMPARED_BEYOND) disc.push({ distance, x, y, z, shift });
    }
  });
  disc.sort((a, b) => a.distance - b.distance);
  const spots = new Int32Array(3 * disc.length);
  const [bytes, floats] = [new Int8Array(spots.buffer), new Float32Array(spots.buffer)];
  disc.forEach(({ distance, x, y, z, shift }, spot) => {
    spots[3 * spot] = stepOf(x, y, z);
    bytes.set([x, x + shift, y, z], 12 * spot + 4);
    floats[3 * spot + 2] = 1 / (1 + (distance * distance) / (HALF_COST_DISTANCE * HALF_COST_DISTANCE));
  });
  return { spots, stampedCount: disc.filter(({ distance }) => distance <= radius).length };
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

function layOut(model: Model): Atlas {
  const { topology, weights } = model;
  const { grids, upright } = model.examples!;
  const [hex, solid] = [topology.name === "hex", topology.name === "cube"];
  const { radius, copyCost } = stampOf(model.examples!);
  // Even, since hex rows alternate.
  const margin = 2 * Math.ceil((radius + COMPARED_BEYOND + 1) / 2);
  const largest = (axis: "width" | "height" | "depth"): number =>
    grids.reduce((most, grid) => Math.max(most, grid[axis]), 1);
  const rowsOf = ({ height }: PatternGrid): number => height + (height & 1) + 2 * margin;
  const pitch = largest("width") + 2 * margin;
  const layer = pitch * grids.reduce((sum, grid) => sum + rowsOf(grid), 0);
  const stepOf: Step = (x, y, z) => x - (hex ? y >> 1 : 0) + pitch * y + layer * z;
  // A place is tried a step from a real one, and then compared a step further.
  const guard = 2 * stepOf(margin, margin, solid ? margin : 0);
  const patterns = new Uint16Array(layer * largest("depth") + 2 * guard).fill(NO_PATTERN);
  const levels = new Uint16Array(patterns.length);
  const levelCount = upright ? Math.min(NO_PATTERN, largest(solid ? "depth" : "height")) : 1;
  const places: number[] = [];
  let top = margin;
  for (const grid of grids) {
    const { width, height, depth, cells, periodic } = grid;
    // The margin of a grid that wraps shows its other side.
    const beyond = periodic ? margin : 0;
    const box: Box = { ...boxOfSize(grid), y: -beyond, height: height + 2 * beyond };
    eachLine(box, (y, z) => {
      const level = Math.floor((solid ? (z + 0.5) / depth : (modulo(y, height) + 0.5) / height) * levelCount);
      const line = width * (modulo(y, height) + height * z);
      for (let x = -beyond; x < width + beyond; x++) {
        const pattern = cells[line + modulo(x, width)];
        if (pattern < 0) continue;
        const place = guard + stepOf(x + margin, top + y, z);
        patterns[place] = pattern;
        levels[place] = level;
        if (x >= 0 && x < width && y >= 0 && y < height) places.push(place);
      }
    });
    top += rowsOf(grid);
  }
  return {
    ...{ patterns, levels, levelCount, copyCost, layer, twoRows: stepOf(0, 2, 0) },
    hasEdges: grids.some(({ periodic }) => !periodic),
    ...listsOf(Uint32Array.from(places), patterns, levels, weights.length, levelCount),
    ...discOf(radius, model, stepOf),
  };
}

const known = new WeakMap<Model, Atlas>();

export const atlasOf = (model: Model): Atlas => remember(known, model, () => layOut(model));
