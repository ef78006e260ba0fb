import { badInput, checkInteger, show } from "../../arguments.js";
import type { Wrapping } from "../../topology/geometry.js";
import { orientCells, type Orientations } from "../../topology/orientation.js";
import type { Examples, Tile } from "../model.js";
import { checkWeight } from "../rules.js";
import { indexWords, showWords, type Tags } from "../tags.js";
import { UNPAINTED } from "./palette.js";
import type { SampleGrid } from "./sample.js";

/** The options that both learned models take. */
export interface LearningOptions {
  /** Whether the sample wraps around: on all axes, or on some. */
  readonly periodicInput?: boolean | Partial<Wrapping>;
  /**
   * Learns from the first so many of: the sample, its left-right mirror, the sample turned a quarter anticlockwise,
   * the mirror of that, and so on to 8. Hexagons turn by sixths, up to 12.
   */
  readonly symmetry?: number;
  /** By name or tag, a number to use in place of the times that the tile occurs in the samples. */
  readonly weights?: Readonly<Record<string, number>>;
  /** Favours what occurs in the samples beside the neighbours already chosen. */
  readonly contextSensitive?: boolean;
  /** For each tag, the tiles that get it, as in `{ water: ["~", "w"] }`. */
  readonly tags?: Tags;
}

export const LEARNING_KEYS = ["periodicInput", "symmetry", "weights", "contextSensitive", "tags"];

export const readSymmetry = (symmetry: number, orientations: Orientations): number[] =>
  orientations.firstOf(checkInteger(symmetry, "symmetry", 1, orientations.count));

/** The topology that the samples state, where any does. */
export function topologyOfSamples(grids: readonly SampleGrid[]): SampleGrid["topology"] {
  const [name, other] = new Set(grids.flatMap((grid) => grid.topology ?? []));
  if (other) badInput(`the samples must share one topology, but there are "${name}" and "${other}"`);
  if (name === "graph") badInput("a map of a graph cannot be a sample, because it does not hold the edges");
  return name;
}

/** How many times each tile occurs. */
export function countTiles(grids: readonly SampleGrid[], tileCount: number): Float64Array {
  const counts = new Float64Array(tileCount);
  for (const { cells } of grids) for (let i = 0; i < cells.length; i++) if (cells[i] !== UNPAINTED) counts[cells[i]]++;
  return counts;
}

/** Applies the option `weights`: scales each pattern by the mean of what its tiles gain, or to 0 if one of them has 0. */
export function reweigh(
  { tiles, patterns, weights }: { tiles: readonly Tile[]; patterns: Uint16Array; weights: Float64Array },
  grids: readonly SampleGrid[],
  option: LearningOptions["weights"],
): void {
  if (option === undefined) return;
  if (typeof option !== "object" || option === null || Array.isArray(option)) {
    badInput(`weights must be an object of tile names and numbers, not ${show(option)}`);
  }
  const counted = new Map<string, number>();
  countTiles(grids, tiles.length).forEach((count, tile) =>
    counted.set(tiles[tile].name, (counted.get(tiles[tile].name) ?? 0) + count),
  );
  const wanted = new Map(counted);
  const indexes = indexWords(tiles);
  // Names come last, so that a tile's own weight stands whatever its tags have.
  for (const [word, weight] of Object.entries(option).sort(([a], [b]) => +counted.has(a) - +counted.has(b))) {
    const named =
      indexes.get(word) ??
      badInput(`weights names the tile "${word}", which is not in the sample; ${showWords(tiles)}`);
    for (const tile of named) wanted.set(tiles[tile].name, checkWeight(weight, word));
  }
  const gains = tiles.map(({ name }) => wanted.get(name)! / counted.get(name)!);
  const size = patterns.length / weights.length;
  for (let pattern = 0; pattern < weights.length; pattern++) {
    const window = patterns.subarray(pattern * size, (pattern + 1) * size);
    const mean = window.reduce((sum, tile) => sum + gains[tile], 0) / size;
    weights[pattern] = window.some((tile) => gains[tile] === 0)
      ? 0
      : Math.min(weights[pattern] * mean, Number.MAX_VALUE);
  }
}

/** Each grid in each chosen orientation. `becomes[k]` renumbers its cells for the orientation `chosen[k]`. */
export function examplesOf(
  grids: readonly SampleGrid[],
  wrap: Wrapping,
  orientations: Orientations,
  chosen: readonly number[],
  becomes: readonly Int32Array[],
): Examples {
  const copies = chosen.flatMap((orientation, k) =>
    grids.map(({ width, height, depth, cells }, sample) => {
      const renumbered = cells.map((cell) => (cell === UNPAINTED ? UNPAINTED : becomes[k][cell]));
      const turned = orientCells(
        renumbered,
        width,
        height,
        orientations.turn(orientation),
        orientations.flipped(orientation),
      );
      return { ...turned, depth, periodic: wrap.x && wrap.y && (wrap.z || depth === 1), ...(k > 0 && { sample }) };
    }),
  );
  return { grids: copies, novelty: 1, upright: false };
}
