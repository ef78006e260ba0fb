import { badInput, show } from "../arguments.js";
import type { Box, Size } from "../topology/geometry.js";
import type { Topology } from "../topology/topology.js";
import type { Lessons } from "./lessons/data.js";

export const MAX_PATTERNS = 65_535;

/** Four bytes a pixel, row by row. A browser's `ImageData` is one. */
export interface RgbaImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
}

export interface Form<Name extends string = string> {
  readonly name: Name;
  /** Degrees clockwise, applied after the flip. */
  readonly rotation: number;
  /** Mirrored left to right. */
  readonly flipped: boolean;
}

/** One cell of a module: its place from the module's origin, and the module's size. Both are already turned. */
export interface Part extends Box {
  /** In a prefab, the tile that is drawn there. */
  readonly tile?: Form;
}

export interface TileObject {
  /** One of the tile's tags, which every tile with this kind of object has. */
  readonly tag: string;
  /** No map may have more of them. */
  readonly most?: number;
  /** A map that has one must also have, for each of these lists, another object with one of its tags. */
  readonly needs?: readonly (readonly string[])[];
  /** The cells that it covers eastward and southward, if more than one. Only the first has its tags. */
  readonly covers?: { readonly width: number; readonly height: number };
}

/** What a cell of a map holds. The turned and flipped forms of a tile are tiles that share its name. */
export interface Tile<Name extends string = string> extends Form<Name> {
  /** Only in a module. */
  readonly part?: Part;
  /** Further words for it, which work wherever its name does. */
  readonly tags?: readonly string[];
  /** The entities or objects that stand on it. */
  readonly objects?: readonly TileObject[];
  /** Its picture, already flipped and turned. */
  readonly image?: RgbaImage;
  /** `"#rrggbbaa"`, drawn where there is no image. */
  readonly color?: string;
  /** The caller's own value, passed through untouched. */
  readonly data?: unknown;
}

/**
 * What may lie on one side of each pattern. Patterns that allow the same neighbours there form a class.
 * Class k allows `allowed[starts[k]]` up to `allowed[starts[k + 1] - 1]`, in rising order.
 */
export interface SideRules {
  readonly classOf: Uint16Array;
  readonly starts: Uint32Array;
  readonly allowed: Uint16Array;
}

/** One flag for each pattern. */
export interface Ground {
  /** May be the window that ends in the map's bottom row or, in 3D, starts in its lowest layer. */
  readonly bottom: Uint8Array;
  /** May be a window above that one. */
  readonly above: Uint8Array;
  /** May be a window that wraps from the bottom of a periodic map to its top. Left out if the sample has none. */
  readonly seam?: Uint8Array;
}

/**
 * Rules and weights, as immutable plain data that can be posted to a worker.
 * `Name` is every word that constraints may use: the names of its tiles, and their tags.
 * The solver places patterns. A pattern is a window of tiles; except in overlapping models, pattern p is tile p.
 */
export interface Model<Name extends string = string> {
  readonly kind: "tiled" | "learned" | "adjacent" | "overlapping";
  readonly topology: Topology;
  readonly tiles: readonly Tile<Name>[];
  readonly window: Size;
  /** The window of each pattern in turn, as indexes into `tiles`: x fastest, then y, then z. */
  readonly patterns: Uint16Array;
  readonly weights: Float64Array;
  /** In the order of `topology.sides`. Every rule is there from both ends. */
  readonly rules: readonly SideRules[];
  readonly ground?: Ground;
  readonly examples?: Examples;
  /** Of a tile set file: the tile that each index stood for up to 0.2.0, and so in the edits of its worlds. */
  readonly earlierOrder?: readonly number[];
}

/** What the maps of a model imitate. */
export interface Examples {
  /** The pattern at each place, for each sample and each turned copy of it. */
  readonly grids: readonly PatternGrid[];
  /** From 0 to 1: the higher, the smaller the parts that are taken whole. */
  readonly novelty: number;
  /** Parts stay at their height: their share of the way down the rows or, in 3D, their layer. */
  readonly upright: boolean;
  /** Only in a learned model. */
  readonly lessons?: Lessons;
}

export interface PatternGrid extends Size {
  /** -1 where the sample has a hole. */
  readonly cells: Int32Array;
  readonly periodic: boolean;
  /** The place of its sample in the list of samples, if that is not its own among the grids. */
  readonly sample?: number;
}

export const sampleOf = ({ sample }: PatternGrid, index: number): number => sample ?? index;

export const countSamples = ({ grids }: Examples): number =>
  grids.reduce((count, grid, index) => Math.max(count, sampleOf(grid, index) + 1), 0);

export function checkModel(model: Model): void {
  if (!(ArrayBuffer.isView(model?.weights) && Array.isArray(model.rules))) {
    badInput(`model must come from learn, overlappingModel, adjacentModel or tiledModel, but is ${show(model)}`);
  }
}
