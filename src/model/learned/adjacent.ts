import { badInput, checkBoolean, checkChoice, checkKeys } from "../../arguments.js";
import type { Wrapping } from "../../topology/geometry.js";
import { Orientations } from "../../topology/orientation.js";
import { moved, readWrapping } from "../../topology/space.js";
import { GRID_NAMES, GRIDS, type GridName, type Topology } from "../../topology/topology.js";
import type { Model } from "../model.js";
import { Pairs, rulesOfPairs, singleTilePatterns } from "../rules.js";
import { withTags } from "../tags.js";
import {
  examplesOf,
  countTiles,
  LEARNING_KEYS,
  readSymmetry,
  reweigh,
  topologyOfSamples,
  type LearningOptions,
} from "./learning.js";
import { UNPAINTED } from "./palette.js";
import { readSamples, type SampleGrid, type Samples } from "./sample.js";

/** By default the sample does not wrap, and `symmetry` is 1. */
export interface AdjacentOptions extends LearningOptions {
  /** By default a map's own, "cube" for a 3D array, and otherwise "square". */
  readonly topology?: GridName;
}

/** Learns which tiles may touch on each side, and how common each tile is. */
export function adjacentModel(sample: Samples, options: AdjacentOptions = {}): Model {
  checkKeys(options, "the options of adjacentModel", ["topology", ...LEARNING_KEYS]);
  const { grids, palette } = readSamples(sample);
  const topology = GRIDS[checkChoice(options.topology ?? topologyOfSamples(grids) ?? "square", "topology", GRID_NAMES)];
  const wrap = readWrapping(options.periodicInput ?? false, "periodicInput");
  for (const grid of grids) checkFit(grid, topology, wrap);
  const orientations = new Orientations(topology);
  const chosen = readSymmetry(options.symmetry ?? 1, orientations);
  const counts = countTiles(grids, palette.tiles.length);
  const becomes = palette.orient(orientations, chosen);
  const { tiles } = palette;

  const weights = new Float64Array(tiles.length);
  for (const turned of becomes) counts.forEach((count, tile) => (weights[turned[tile]] += count / chosen.length));

  const pairs = new Pairs(topology, tiles.length);
  topology.opposite.forEach((facing, side) => {
    if (facing < side) return;
    const found = new Set<number>();
    for (const grid of grids) findPairs(grid, topology, side, wrap, found);
    chosen.forEach((orientation, k) => {
      const turnedSide = orientations.sideAfter[orientation][side];
      for (const pair of found) pairs.add(becomes[k][pair >>> 16], becomes[k][pair & 0xffff], turnedSide);
    });
  });

  const model = withTags(
    {
      kind: "adjacent",
      topology,
      tiles,
      ...singleTilePatterns(tiles.length),
      weights,
      rules: rulesOfPairs(pairs),
    },
    options.tags,
  );
  reweigh(model, grids, options.weights);
  if (!checkBoolean(options.contextSensitive ?? false, "contextSensitive")) return model;
  // A turned grid of hexagons is no longer a rectangle of rows.
  return { ...model, examples: examplesOf(grids, wrap, orientations, topology.name === "hex" ? [0] : chosen, becomes) };
}

function checkFit({ height, depth }: SampleGrid, { name }: Topology, wrap: Wrapping): void {
  if (depth > 1 && name !== "cube") badInput(`a sample with ${depth} layers needs the topology "cube", not "${name}"`);
  if (name === "hex" && wrap.y && height % 2) {
    badInput(`a hex sample that wraps from top to bottom needs an even number of rows, not ${height}`);
  }
}

/** Adds `a << 16 | b` for each tile b on that side of a tile a. */
export function findPairs(
  grid: SampleGrid,
  { steps }: Topology,
  side: number,
  wrap: Wrapping,
  found: Set<number>,
): void {
  const { width, height, depth, cells } = grid;
  // Most pairs of a large sample are repeats, and a small cache turns those away faster than the set does.
  const recent = new Int32Array(4096).fill(-1);
  for (let z = 0; z < depth; z++) {
    for (let y = 0; y < height; y++) {
      const [dx, dy, dz] = steps[y % 2][side];
      const [toY, toZ] = [moved(y + dy, height, wrap.y), moved(z + dz, depth, wrap.z)];
      if (toY < 0 || toZ < 0) continue;
      const [row, toRow] = [width * (y + height * z), width * (toY + height * toZ)];
      for (let x = 0; x < width; x++) {
        const toX = moved(x + dx, width, wrap.x);
        if (toX < 0) continue;
        const a = cells[row + x];
        const b = cells[toRow + toX];
        const pair = (a << 16) | b;
        const slot = (a * 67 + b) & 4095;
        if (a !== UNPAINTED && b !== UNPAINTED && recent[slot] !== pair) found.add((recent[slot] = pair));
      }
    }
  }
}
