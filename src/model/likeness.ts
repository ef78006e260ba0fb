import { badInput } from "../arguments.js";
import { remember } from "../remember.js";
import { volume, type Size } from "../topology/geometry.js";
import { Orientations } from "../topology/orientation.js";
import { ECHO_SIDE, Echoes } from "./echoes.js";
import { examplesOf } from "./learned/learning.js";
import { UNPAINTED, Palette } from "./learned/palette.js";
import { readSamples, type SampleGrid, type Samples } from "./learned/sample.js";
import { checkMap, type MapData } from "./map.js";
import { countSamples, type Model } from "./model.js";
import { eachWindowHash, type NumberedGrid } from "./window-hashes.js";
import { findKnownWindows, MOST_TELLING, type TileGrid } from "./window-keys.js";

/** Each is from 0 to 1. */
export interface Likeness {
  /** How far the shares of the tiles agree with the example's: 1 if they are the same. */
  readonly tiles: number;
  /** The same for the shares of the windows of 3 cells a side. */
  readonly windows: number;
  /** The share of the map's large windows that are the example's own. Plain ones, which recur in it, are left out. */
  readonly copied: number;
  /** The share of the map's windows of 2 cells a side that the example lacks. */
  readonly broken: number;
  /** The share of the example's telling parts that the map has at one offset. 1 is the example, moved. */
  readonly shifted: number;
  /** How much of the rest the map's commonest tile has swallowed: 0 if it is no commoner than in the example. */
  readonly blank: number;
}

const SMALL_SIDE = 3;
/** Chance alone seldom repeats a window of this side, and a copied room or building fills one. */
export const LARGE_SIDE = { flat: 12, solid: 8 };
/** A small example must hold several large windows, so they shrink to this share of its side, but not below the least. */
const LARGE_SHARE = 2 / 3;
const LEAST_LARGE_SIDE = 6;
/** Of a larger map, only so many windows are looked at. That bounds memory, and moves a measure by about 0.01. */
const MOST_WINDOWS = 2 ** 18;

/** Only the middle of a larger map or example is searched for a shifted copy, and only so many examples. */
const MOST_SHIFTED_SIDE = { flat: 256, solid: 64 };
const MOST_SHIFTED_GRIDS = 64;

/** How often a tile or a window occurs. */
interface Counts {
  inMap: number;
  inExample: number;
}

/** The counts of all that the map has, and the totals, which include what only the example has. */
interface Tally extends Counts {
  readonly each: readonly Counts[];
}

const isModel = (example: Samples | Model): example is Model =>
  typeof example === "object" && example !== null && "rules" in example;

function readExample(example: Samples | Model, hex: boolean): { grids: NumberedGrid[]; palette: Palette } {
  if (!isModel(example)) {
    const { grids, palette } = readSamples(example);
    const numbers = [...palette.tiles.keys()];
    return { grids: grids.map((grid) => ({ ...grid, numbers, hex })), palette };
  }
  const { examples, tiles, patterns, weights, window } = example;
  if (!examples) badInput(`this ${example.kind} model keeps no examples; give likeness the sample itself`);
  const palette = new Palette();
  const ofTiles = tiles.map((tile) => palette.numberOf(tile));
  const numbers = Array.from(weights, (_, pattern) => ofTiles[patterns[pattern * volume(window)]]);
  return { grids: examples.grids.map((grid) => ({ ...grid, numbers, hex })), palette };
}

function tallyTiles(examples: readonly NumberedGrid[], maps: readonly NumberedGrid[], tileCount: number): Tally {
  const tally = { inMap: 0, inExample: 0, each: Array.from({ length: tileCount }, () => ({ inMap: 0, inExample: 0 })) };
  function add({ cells, numbers }: NumberedGrid, where: keyof Counts): void {
    const counts = new Float64Array(numbers.length);
    for (let cell = 0; cell < cells.length; cell++) if (cells[cell] !== UNPAINTED) counts[cells[cell]]++;
    numbers.forEach((tile, index) => {
      if (tile === UNPAINTED) return;
      tally.each[tile][where] += counts[index];
      tally[where] += counts[index];
    });
  }
  for (const grid of maps) add(grid, "inMap");
  for (const grid of examples) add(grid, "inExample");
  return tally;
}

/** `sideFor` gives a window's side from the example's. The window is cut down to fit the map and the largest example. */
function tallyWindows(
  examples: readonly NumberedGrid[],
  maps: readonly NumberedGrid[],
  sideFor: (length: number) => number,
): Tally {
  const [map] = maps;
  const largest = examples.reduce((best, grid) => (volume(grid) > volume(best) ? grid : best));
  const side = (axis: keyof Size, spare = 0): number =>
    Math.max(1, Math.min(sideFor(largest[axis]), largest[axis] - spare, map[axis] - spare));
  const window = { width: side("width", Number(map.hex)), height: side("height"), depth: side("depth") };
  const byHash = new Map<number, Counts>();
  const totals = { inMap: 0, inExample: 0 };
  const unmatched = { inMap: 0, inExample: 0 };
  // Only the windows of the smaller side are listed.
  const examplesFirst = examples.reduce((sum, grid) => sum + volume(grid), 0) < Math.min(volume(map), MOST_WINDOWS);
  function add(grid: NumberedGrid, where: keyof Counts, most: number, lists: boolean): void {
    eachWindowHash(grid, window, most, (hash) => {
      totals[where]++;
      (lists ? remember(byHash, hash, () => ({ inMap: 0, inExample: 0 })) : (byHash.get(hash) ?? unmatched))[where]++;
    });
  }
  const addMaps = (): void => maps.forEach((grid) => add(grid, "inMap", MOST_WINDOWS / maps.length, !examplesFirst));
  if (!examplesFirst) addMaps();
  for (const grid of examples) add(grid, "inExample", Infinity, examplesFirst);
  if (examplesFirst) addMaps();
  return { ...totals, each: [...byHash.values(), unmatched] };
}

const shareOf = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

const sumOf = (each: readonly Counts[], value: (counts: Counts) => number): number =>
  each.reduce((sum, counts) => sum + value(counts), 0);

/** The part that the two sets of shares have in common. */
const agreement = ({ each, inMap, inExample }: Tally): number =>
  Math.min(
    1,
    shareOf(
      sumOf(each, (counts) => Math.min(counts.inMap * inExample, counts.inExample * inMap)),
      inMap * inExample,
    ),
  );

function copiedShare({ each }: Tally): number {
  const telling = each.filter(({ inExample }) => inExample <= MOST_TELLING);
  return shareOf(
    sumOf(telling, ({ inMap, inExample }) => (inExample > 0 ? inMap : 0)),
    sumOf(telling, ({ inMap }) => inMap),
  );
}

const brokenShare = ({ each, inMap }: Tally): number =>
  shareOf(
    sumOf(each, (counts) => (counts.inExample > 0 ? 0 : counts.inMap)),
    inMap,
  );

/** The middle of a grid, as numbers that all grids share. Rows of hexagons keep their parity. */
export function middleOf({ cells, numbers, hex, ...size }: NumberedGrid, most: number): TileGrid & SampleGrid {
  const [width, height] = [Math.min(size.width, most), Math.min(size.height, most)];
  const [left, top] = [(size.width - width) >> 1, ((size.height - height) >> 2) * 2];
  const middle = Int32Array.from({ length: width * height * size.depth }, (_, at) => {
    const [x, line] = [at % width, Math.floor(at / width)];
    const row = top + (line % height) + size.height * Math.floor(line / height);
    return numbers[cells[left + x + size.width * row]] ?? UNPAINTED;
  });
  return { width, height, depth: size.depth, cells: middle, hex };
}

/**
 * With `symmetry`, the example is there in every orientation, and a map may well keep to one. So shares are compared
 * with the same turned copies of the map, or of the middle of a large one.
 */
function copiesOf(map: NumberedGrid, example: Samples | Model, palette: Palette): NumberedGrid[] {
  const count = isModel(example) ? example.examples!.grids.length / countSamples(example.examples!) : 1;
  if (!isModel(example) || count === 1) return [map];
  const orientations = new Orientations(example.topology);
  const chosen = orientations.firstOf(count);
  const middle = middleOf(map, map.depth > 1 ? MOST_SHIFTED_SIDE.solid : MOST_SHIFTED_SIDE.flat);
  const { grids } = examplesOf(
    [middle],
    { x: false, y: false, z: false },
    orientations,
    chosen,
    palette.orient(orientations, chosen),
  );
  const numbers = [...palette.tiles.keys()];
  return grids.map((grid) => ({ ...grid, numbers, hex: map.hex }));
}

function shiftedShare(examples: readonly NumberedGrid[], map: NumberedGrid): number {
  const side = map.depth > 1 ? MOST_SHIFTED_SIDE.solid : MOST_SHIFTED_SIDE.flat;
  const grids = examples.slice(0, MOST_SHIFTED_GRIDS).map((grid) => middleOf(grid, side));
  return new Echoes(middleOf(map, side), grids, findKnownWindows(grids, ECHO_SIDE)).largest;
}

function blankShare({ each, inMap, inExample }: Tally): number {
  const commonest = each.reduce((best, counts) => (counts.inMap > best.inMap ? counts : best));
  if (commonest.inMap === inMap) return 1;
  return Math.max(0, 1 - (1 - commonest.inMap / inMap) / (1 - commonest.inExample / inExample));
}

/** The measures of windows are taken only when they are asked for, since they pass over the whole example. */
export interface Comparison extends Pick<Likeness, "blank"> {
  readonly exampleCells: number;
  tiles(): number;
  windows(): number;
  copied(): number;
  broken(): number;
  shifted(): number;
}

export function compare(example: Samples | Model, map: MapData): Comparison {
  checkMap(map, "the map");
  if (map.topology === "graph") badInput("likeness compares grids, and this is a map of a graph");
  const hex = map.topology === "hex";
  const { grids, palette } = readExample(example, hex);
  const numbers = map.tiles.map((tile) => palette.numberOf({ ...{ rotation: 0, flipped: false }, ...tile }));
  const numbered = { ...map, numbers, hex };
  const most = map.depth > 1 ? LARGE_SIDE.solid : LARGE_SIDE.flat;
  const largeSide = (length: number): number =>
    Math.min(most, Math.max(LEAST_LARGE_SIDE, Math.ceil(length * LARGE_SHARE)));
  const tiles = tallyTiles(grids, [numbered], palette.tiles.length);
  const turned = (): NumberedGrid[] => copiesOf(numbered, example, palette);
  return {
    tiles: () => agreement(tallyTiles(grids, turned(), palette.tiles.length)),
    blank: blankShare(tiles),
    exampleCells: tiles.inExample,
    windows: () => agreement(tallyWindows(grids, turned(), () => SMALL_SIDE)),
    copied: () => copiedShare(tallyWindows(grids, [numbered], largeSide)),
    broken: () => brokenShare(tallyWindows(grids, [numbered], () => 2)),
    shifted: () => shiftedShare(grids, numbered),
  };
}

/** Measures how like its example a map is, and how much of it is copied. A model stands for the examples that it keeps. */
export function likeness(example: Samples | Model, map: MapData): Likeness {
  const { tiles, windows, copied, broken, shifted, blank } = compare(example, map);
  return { tiles: tiles(), windows: windows(), copied: copied(), broken: broken(), shifted: shifted(), blank };
}
