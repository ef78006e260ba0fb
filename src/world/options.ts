import { badInput, checkChoice, checkInteger, checkKeys, tooLarge } from "../arguments.js";
import type { Constraint } from "../constraints/kinds.js";
import type { Names } from "../constraints/names.js";
import { MAX_MAP_CELLS, type MapData } from "../model/map.js";
import type { Model } from "../model/model.js";
import { JOINT_SPACING } from "../route/stretch.js";
import { fitsInMemory } from "../search/wave.js";
import type { Seed } from "../solver/result.js";
import { boxOfSize, showSize, volume, type Area, type Box } from "../topology/geometry.js";
import { checkDepth } from "../topology/topology.js";
import type { WorldEdits } from "./edits.js";
import { widestMargin } from "./layers.js";
import type { Section, Terms } from "./terms.js";

export interface WorldOptions<Name extends string = string> {
  /** Left out, one is drawn. */
  readonly seed?: Seed;
  /** Rows, from 0 down. A side view has its example's by default, and any other world Infinity. */
  readonly height?: number;
  /** Layers, for a 3D model: 1 by default. */
  readonly depth?: number;
  /** Local ones, in the world's coordinates. */
  readonly constraints?: readonly Constraint<Name>[];
  /** What the world is carved from: tile names, or a periodic map. Left out, one is searched for. */
  readonly background?: Names<Name> | MapData;
  /** The side of the squares in which the world is made. Left out, it is 64, or what suits the model better. */
  readonly blockSize?: number;
  /** What `world.edits` gave. The seed may then be left out. */
  readonly edits?: WorldEdits;
  /** How many finished cells are remembered. It changes only speed and memory. */
  readonly cacheCells?: number;
}

export const WORLD_KEYS = ["seed", "height", "depth", "constraints", "background", "blockSize", "edits", "cacheCells"];

export const USUAL_BLOCK_SIZE = 64;
const BLOCK_SIZES = [32, 64, 128, 256, 512, 1024];
/** A rim takes no more than half of a block's margin. */
const BLOCK_SIZE_PER_RIM = 16;
/** The rims of a strip need only leave room between them. */
const STRIP_BLOCK_SIZE_PER_RIM = 4;
/** A thicker one would have room for a second joint. */
const MOST_RIM_WITH_WAY = 24;
const MAX_DEPTH = 256;
export const MAX_HEIGHT = 4096;

/** Whether a model is seen from the side, so that its world needs a top and a bottom. */
export const isSideView = ({ topology, ground, examples }: Model): boolean =>
  topology.name !== "cube" && Boolean(ground ?? examples?.upright);

/** Edits bring their world's height. Those that have none are of a plane, as every side view once was. */
function usualHeight(model: Model, edits: WorldEdits | undefined): number {
  if (edits !== undefined) return edits?.height ?? Infinity;
  return isSideView(model) && model.examples ? Math.min(MAX_HEIGHT, model.examples.grids[0].height) : Infinity;
}

export function readSection(model: Model, options: WorldOptions): Section {
  const { topology, ground, window } = model;
  const { height = usualHeight(model, options.edits), depth = 1 } = options;
  if (topology.name === "graph")
    badInput("a World needs a grid, but this model is for a graph, which has no positions; use solve");
  if (height !== Infinity) checkInteger(height, "height", window.height, MAX_HEIGHT);
  else if (ground && topology.name !== "cube") {
    badInput(
      "an endless plane has no bottom row for the ground to lie in; give the World a height, or build the model with ground: false",
    );
  }
  return { height, depth: checkDepth(depth, topology, MAX_DEPTH) };
}

/** The sizes to choose from, the smallest first. */
export function readBlockSizes(blockSize: number | undefined, terms: Terms): number[] {
  const { rim, model, depth } = terms;
  const perRim = terms.isStrip ? STRIP_BLOCK_SIZE_PER_RIM : BLOCK_SIZE_PER_RIM;
  const least = BLOCK_SIZES.find((size) => size >= perRim * rim);
  if (!least) {
    const limit = BLOCK_SIZES.at(-1)! / perRim;
    tooLarge(`a constraint ties together cells that are ${rim} apart; the limit in a World is ${limit}`);
  }
  const first = checkChoice(blockSize ?? Math.max(USUAL_BLOCK_SIZE, least), "blockSize", BLOCK_SIZES);
  if (first < least)
    badInput(`a constraint ties together cells that are ${rim} apart, so blockSize must be at least ${least}`);
  if (terms.hasWay && rim > MOST_RIM_WITH_WAY)
    tooLarge(
      `a move or a constraint reaches ${rim} cells; the limit in a World with reachable is ${MOST_RIM_WITH_WAY}`,
    );
  if (terms.hasWay && first < JOINT_SPACING) badInput(`with reachable, blockSize must be at least ${JOINT_SPACING}`);
  const boxOf = (side: number): Box => terms.whole(boxOfSize({ width: side, height: side, depth: terms.waveDepth }));
  const fits = (size: number): boolean =>
    fitsInMemory(terms.block(boxOf(size + 2 * widestMargin(size, terms) + rim)), 1);
  if (!fits(first)) {
    const block = showSize({ width: first, height: terms.isStrip ? terms.height : first, depth });
    tooLarge(
      `a block of ${block} with ${model.weights.length} patterns needs too much memory; lower blockSize or depth`,
    );
  }
  if (blockSize !== undefined || first > USUAL_BLOCK_SIZE) return [first];
  return [first / 2, first, 2 * first].filter((size) => size >= least && fits(size));
}

export function checkRows(y: number, count: number, height: number): void {
  if (height === Infinity || (y >= 0 && y + count <= height)) return;
  badInput(
    `this world has the rows 0 to ${height - 1}, and no row ${y < 0 ? y : y + count - 1}; ` +
      "give it another height, or Infinity for a plane without sky and ground",
  );
}

export function readRegion(area: Area, { topology }: Model, { height, depth: worldDepth }: Section): Box {
  checkKeys(area, "the area", ["x", "y", "z", "width", "height", "depth"]);
  const z = checkInteger(area.z ?? 0, "z", 0, worldDepth - 1);
  const box = {
    x: checkInteger(area.x, "x"),
    y: checkInteger(area.y, "y"),
    z,
    width: checkInteger(area.width, "width", 1),
    height: checkInteger(area.height, "height", 1),
    depth: checkInteger(area.depth ?? (area.z === undefined ? worldDepth : 1), "depth", 1, worldDepth - z),
  };
  checkRows(box.y, box.height, height);
  if (volume(box) > MAX_MAP_CELLS) {
    tooLarge(`a region of ${showSize(box)} is past the limit of ${MAX_MAP_CELLS} cells; ask for it in parts`);
  }
  if (Math.max(box.x + (box.width - 1), box.y + (box.height - 1)) > Number.MAX_SAFE_INTEGER) {
    tooLarge(`the region runs past ${Number.MAX_SAFE_INTEGER}, the last coordinate that a number holds exactly`);
  }
  if (topology.name === "hex" && box.y % 2) {
    badInput(`a region of a hex world must start on an even row, since odd rows are shifted; y is ${box.y}`);
  }
  return box;
}
