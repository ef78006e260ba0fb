import { badInput, checkBoolean, checkInteger, checkKeys } from "../../arguments.js";
import { volume, type Size } from "../../topology/geometry.js";
import { Orientations } from "../../topology/orientation.js";
import { readWrapping } from "../../topology/space.js";
import { GRIDS, type Topology } from "../../topology/topology.js";
import type { Model, SideRules } from "../model.js";
import { groupByKey, SequenceTable, type Rows } from "../sequences.js";
import { withTags } from "../tags.js";
import { groundOf } from "./ground.js";
import {
  examplesOf,
  countTiles,
  LEARNING_KEYS,
  readSymmetry,
  reweigh,
  topologyOfSamples,
  type LearningOptions,
} from "./learning.js";
import { readSamples, type Samples } from "./sample.js";
import { addTurnedWindows, findWindows, offsetsOf, patternLimit, tooManyPatterns } from "./windows.js";

/**
 * By default the sample wraps, and `symmetry` is 8. It is 1 where turning is unlikely to be wanted: for a map whose
 * tiles have pictures or rotations, and for a window whose x and y differ.
 */
export interface OverlappingOptions extends LearningOptions {
  /** The size of the windows: 3 by default. `z` is 1 for a flat sample, and otherwise `y` by default. */
  readonly n?: number | { readonly x: number; readonly y: number; readonly z?: number };
  /** The map ends in the sample's bottom rows (in 3D, starts on its lowest layers), which appear nowhere else. */
  readonly ground?: boolean;
}

const MAX_N = 256;

/** Learns the n×n windows of a sample. Every window of a map is one of them. */
export function overlappingModel(sample: Samples, options: OverlappingOptions = {}): Model {
  checkKeys(options, "the options of overlappingModel", ["n", "ground", ...LEARNING_KEYS]);
  const { grids, palette } = readSamples(sample);
  const stated = topologyOfSamples(grids);
  if (stated === "hex") badInput("overlappingModel needs square cells; learn from a hex map with adjacentModel");
  if (palette.tiles.some(({ part }) => part)) badInput("overlappingModel cannot keep modules whole; use learn");
  const solid = stated === "cube";
  const topology = solid ? GRIDS.cube : GRIDS.square;
  const window = readWindow(options.n ?? 3, solid);
  const wrap = readWrapping(options.periodicInput ?? true, "periodicInput");
  const oblong = window.width !== window.height;
  const orientations = new Orientations(topology);
  const symmetry = options.symmetry ?? (oblong || palette.tiles.some((tile) => palette.hasDirection(tile)) ? 1 : 8);
  const chosen = readSymmetry(symmetry, orientations);
  if (oblong && symmetry > 2) badInput(`symmetry must be 1 or 2 where n.x and n.y differ, not ${symmetry}`);

  // Only the distinct windows are turned, which are far fewer than the places of a sample.
  const turnedTiles = palette.orient(orientations, chosen);
  const table = new SequenceTable(palette.tiles.length);
  const places = grids.map((grid) => findWindows(grid, window, wrap, table));
  if (table.count === 0) badInput("every window of the sample has a hole in it; use a smaller n");
  const counts = countTiles(places, table.count);
  const becomes = addTurnedWindows(table, window, orientations, chosen, turnedTiles);
  if (table.count > patternLimit(window)) tooManyPatterns(`${table.count} patterns`, window);

  const weights = new Float64Array(table.count);
  for (const patternOf of becomes)
    for (let found = 0; found < counts.length; found++) weights[patternOf[found]] += counts[found];
  const patterns = table.toRows().values;
  const rules = rulesOfOverlaps(patterns, palette.tiles.length, window, topology);
  let model = withTags(
    { kind: "overlapping", topology, tiles: palette.tiles, window, patterns, weights, rules },
    options.tags,
  );
  reweigh(model, grids, options.weights);
  if (checkBoolean(options.ground ?? false, "ground")) {
    model = {
      ...model,
      ground: groundOf({ solid, window, samples: grids, windows: table, places, becomes, patternCount: table.count }),
    };
  }
  if (checkBoolean(options.contextSensitive ?? false, "contextSensitive")) {
    model = { ...model, examples: examplesOf(places, wrap, orientations, chosen, becomes) };
  }
  return model;
}

function readWindow(n: NonNullable<OverlappingOptions["n"]>, solid: boolean): Size {
  if (typeof n !== "object") return { width: checkInteger(n, "n", 1, MAX_N), height: n, depth: solid ? n : 1 };
  checkKeys(n, "n", ["x", "y", "z"]);
  if (!solid && (n.z ?? 1) !== 1) badInput(`n.z must be 1 for a flat sample, not ${n.z}`);
  return {
    width: checkInteger(n.x, "n.x", 1, MAX_N),
    height: checkInteger(n.y, "n.y", 1, MAX_N),
    depth: solid ? checkInteger(n.z ?? n.y, "n.z", 1, MAX_N) : 1,
  };
}

/** Two patterns may be neighbours when the strip at the end of one is the strip at the start of the other. */
function rulesOfOverlaps(
  patterns: Uint16Array,
  tileCount: number,
  window: Size,
  { steps, opposite }: Topology,
): SideRules[] {
  const size = volume(window);
  const count = patterns.length / size;
  const rules: SideRules[] = [];
  steps[0].forEach(([dx, dy, dz], side) => {
    if (dx + dy + dz < 0) return;
    const offsets = offsetsOf(
      { width: window.width - dx, height: window.height - dy, depth: window.depth - dz },
      window,
    );
    const shift = dx + window.width * (dy + window.height * dz);
    const strips = new SequenceTable(tileCount);
    const [starts, ends] = [new Int32Array(count), new Int32Array(count)];
    for (let pattern = 0; pattern < count; pattern++) {
      starts[pattern] = strips.gather(patterns, pattern * size, offsets);
      ends[pattern] = strips.gather(patterns, pattern * size + shift, offsets);
    }
    rules[side] = classesOfStrips(ends, groupByKey(strips.count, starts));
    rules[opposite[side]] = classesOfStrips(starts, groupByKey(strips.count, ends));
  });
  return rules;
}

/** Makes a class of each strip that faces one way. The strips that nothing meets share one. */
function classesOfStrips(stripOf: Int32Array, meets: Rows): SideRules {
  const unmet = meets.starts.length - 1;
  const classOfStrip = new Int32Array(unmet + 1).fill(-1);
  const classOf = new Uint16Array(stripOf.length);
  const allowed = new Uint16Array(stripOf.length);
  const starts = [0];
  for (let pattern = 0, size = 0; pattern < stripOf.length; pattern++) {
    const from = meets.starts[stripOf[pattern]];
    const to = meets.starts[stripOf[pattern] + 1];
    const strip = from < to ? stripOf[pattern] : unmet;
    if (classOfStrip[strip] < 0) {
      for (let i = from; i < to; i++) allowed[size++] = meets.values[i];
      classOfStrip[strip] = starts.push(size) - 2;
    }
    classOf[pattern] = classOfStrip[strip];
  }
  return { classOf, starts: new Uint32Array(starts), allowed: allowed.slice(0, starts.at(-1)) };
}
