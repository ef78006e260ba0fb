import { badInput, checkKeys, show, tooLarge } from "../../arguments.js";
import type { Size } from "../../topology/geometry.js";
import type { Topology } from "../../topology/topology.js";
import { characters, rowsOfText } from "../characters.js";
import { checkMap, type MapData } from "../map.js";
import { MAX_PATTERNS, type RgbaImage, type Tile } from "../model.js";
import { checkImage, colorOfPixel, pixelsOf, visible } from "../pixels.js";
import { Palette, tooManyTiles } from "./palette.js";

type Row = readonly (string | number)[];

/** A picture, a map, text (one string or its rows), or tile names as `[y][x]` or `[z][y][x]`. The name "" is a hole. */
export type Sample = RgbaImage | MapData | string | readonly string[] | readonly Row[] | readonly (readonly Row[])[];

/** One sample or several. A list of texts or of arrays would read as one sample, so it goes in `{ samples }`. */
export type Samples = Sample | readonly (RgbaImage | MapData)[] | { readonly samples: readonly Sample[] };

/** A sample as numbers in a palette. */
export interface SampleGrid extends Size {
  readonly cells: Int32Array;
  /** Left out where the sample does not say. */
  readonly topology?: Topology["name"];
}

const MAX_SAMPLE_CELLS = 2 ** 26;

const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);

const plainTile = (name: string): Tile => ({ name, rotation: 0, flipped: false });

export function readSamples(input: Samples): { grids: SampleGrid[]; palette: Palette } {
  let samples = [input] as readonly Sample[];
  if (isObject(input) && "samples" in input) {
    checkKeys(input, "the sample", ["samples"]);
    samples = input.samples;
    if (!Array.isArray(samples) || samples.length === 0) badInput("samples must be a list of one sample or more");
  } else if (Array.isArray(input) && isObject(input[0])) samples = input;

  const palette = new Palette();
  const grids = samples.map((sample, i) =>
    readSample(sample, samples.length > 1 ? `sample ${i + 1}` : "the sample", palette),
  );
  if (palette.tiles.length === 0) badInput('the sample has nothing but holes (tiles named "")');
  return { grids, palette };
}

export function readSample(sample: Sample, label: string, palette: Palette): SampleGrid {
  if (isObject(sample)) {
    return "cells" in sample ? readMap(sample, label, palette) : readImage(sample as RgbaImage, label, palette);
  }
  const rows: unknown = typeof sample === "string" ? rowsOfText(sample) : sample;
  if (!Array.isArray(rows)) badInput(`${label} must be an image, a map, text or nested arrays, not ${show(sample)}`);
  if (Array.isArray(rows[0]) && Array.isArray(rows[0][0]))
    return { ...readLayers(rows, label, palette), topology: "cube" };
  return readLayers([rows], label, palette);
}

function emptyGrid(width: number, height: number, depth: number, label: string): SampleGrid {
  const cellCount = width * height * depth;
  if (cellCount === 0) badInput(`${label} is empty`);
  if (cellCount > MAX_SAMPLE_CELLS) tooLarge(`${label} has ${cellCount} cells, and the limit is ${MAX_SAMPLE_CELLS}`);
  return { width, height, depth, cells: new Int32Array(cellCount) };
}

function readImage(image: RgbaImage, label: string, palette: Palette): SampleGrid {
  const pixels = pixelsOf(checkImage(image, label));
  const grid = emptyGrid(image.width, image.height, 1, label);
  const { cells } = grid;
  // Colours are counted before any becomes a tile, so that a photograph is refused at little cost.
  const colors = new Map<number, number>();
  for (let i = 0; i < cells.length; i++) {
    if (i > 0 && pixels[i] === pixels[i - 1]) {
      cells[i] = cells[i - 1];
      continue;
    }
    const pixel = visible(pixels[i]);
    let number = colors.get(pixel);
    if (number === undefined) {
      if (colors.size === MAX_PATTERNS) tooManyTiles("colours");
      colors.set(pixel, (number = colors.size));
    }
    cells[i] = number;
  }
  const numbers = Array.from(colors.keys(), colorOfPixel).map((color) =>
    palette.numberOf({ ...plainTile(color), color }),
  );
  if (numbers.some((number, i) => number !== i)) for (let i = 0; i < cells.length; i++) cells[i] = numbers[cells[i]];
  return grid;
}

function readMap(map: MapData, label: string, palette: Palette): SampleGrid {
  checkMap(map, label);
  const grid = emptyGrid(map.width, map.height, map.depth, label);
  const UNSEEN = -2;
  const numbers = new Int32Array(map.tiles.length).fill(UNSEEN);
  for (let i = 0; i < grid.cells.length; i++) {
    const tile = map.cells[i];
    if (numbers[tile] === UNSEEN) numbers[tile] = palette.numberOf({ ...plainTile(""), ...map.tiles[tile] });
    grid.cells[i] = numbers[tile];
  }
  return { ...grid, topology: map.depth > 1 ? "cube" : map.topology };
}

function readLayers(layers: readonly unknown[], label: string, palette: Palette): SampleGrid {
  const place = (y: number, z: number): string =>
    `row ${y + 1}${layers.length > 1 ? ` of layer ${z + 1}` : ""} of ${label}`;
  function readRow(row: unknown, y: number, z: number): ArrayLike<unknown> {
    if (typeof row === "string") return characters(row.replace(/\r?\n?$/, ""));
    if (Array.isArray(row) || ArrayBuffer.isView(row)) return row as ArrayLike<unknown>;
    return badInput(`${place(y, z)} must be text or an array, not ${show(row)}`);
  }
  const numbers = new Map<unknown, number>();
  function numberOf(value: unknown, y: number, z: number): number {
    if (typeof value !== "string" && !Number.isFinite(value)) {
      badInput(`${place(y, z)} holds ${show(value)}; a cell must be a string or a number`);
    }
    const number = palette.numberOf(plainTile(String(value)));
    numbers.set(value, number);
    return number;
  }

  const first = layers[0] as readonly unknown[];
  const grid = emptyGrid(first.length && readRow(first[0], 0, 0).length, first.length, layers.length, label);
  const { width, height, depth, cells } = grid;
  for (let z = 0, cell = 0; z < depth; z++) {
    const rows = layers[z];
    if (!Array.isArray(rows) || rows.length !== height) {
      badInput(`layer ${z + 1} of ${label} must be an array of ${height} rows, like the first`);
    }
    for (let y = 0; y < height; y++) {
      const row = readRow(rows[y], y, z);
      if (row.length !== width) badInput(`${place(y, z)} has ${row.length} cells, but the first row has ${width}`);
      for (let x = 0; x < width; x++) cells[cell++] = numbers.get(row[x]) ?? numberOf(row[x], y, z);
    }
  }
  return grid;
}
