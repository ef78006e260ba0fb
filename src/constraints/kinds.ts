// Every constraint as plain data, and the functions that make it. bind.ts checks the data against a model.

import type { Sample } from "../model/learned/sample.js";
import type { RgbaImage, Tile } from "../model/model.js";
import type { Side } from "../model/tiled/options.js";
import type { Move } from "../route/moves.js";
import type { Area, Point } from "../topology/geometry.js";
import type { Field } from "./fields/data.js";
import type { Names } from "./names.js";

export interface CountOptions {
  readonly min?: number;
  readonly max?: number;
  /** The whole map by default. */
  readonly area?: Area;
}

/** Tiles that join on every side or, for each tile, the sides on which it joins. Those turn with the tile. */
export type Paths<Name extends string = string> = Names<Name> | { readonly [name in Name]?: readonly Side[] };

export interface ConnectedOptions {
  /** Only these places must be joined. By default every path tile must. */
  readonly points?: readonly Point[];
  /** False leaves one way at most between any two path tiles. */
  readonly loops?: boolean;
  /** False joins each path tile to two others or more, except at `points`. */
  readonly deadEnds?: boolean;
}

export interface ReachableOptions<Name extends string = string> {
  readonly from: Point;
  /** A cell, or an area of which any cell will do. */
  readonly to: Point | Area;
  /** The tiles that the player cannot enter, and can stand on. */
  readonly solid: Names<Name>;
  /** By default, a step to each neighbour. */
  readonly moves?: readonly Move<Name>[];
  /** The shortest way takes at least so many moves. */
  readonly minSteps?: number;
  /** At least so many of its cells, each ten moves or more from both ends, cannot be avoided. */
  readonly gates?: number;
}

type MaskRow = string | readonly (boolean | number)[];

/** As large as the map, or as one layer of it. Transparent pixels, false, 0 and the characters " .0" are left out. */
export type MaskShape =
  | RgbaImage
  | string
  | readonly MaskRow[]
  | readonly (readonly MaskRow[])[]
  | ((x: number, y: number, z: number) => boolean);

/** One number, a field, or a function of the place. */
export type Factor = number | Field | ((x: number, y: number, z: number) => number);

export interface ShareOptions {
  /** About how many cells across its patches are: 16 by default. */
  readonly featureSize?: number;
  /** The tiles go where this is highest. By default it is noise of their own. */
  readonly field?: Field;
  /** The whole map by default. */
  readonly area?: Area;
}

/** A map as far as it is known. A place off the map has no tiles, and limits on it are ignored. */
export interface Draft<Name extends string = string> {
  /** The tile of a place, once it is decided. */
  get(x: number, y: number, z?: number): Tile<Name> | undefined;
  /** Whether a place holds one of these tiles, or still may. */
  may(names: Names<Name>, at: Point): boolean;
  only(names: Names<Name>, at: Point): void;
  ban(names: Names<Name>, at: Point): void;
}

/** Called for each place, and again when that or one that it looked at has changed. It may limit any place, and returns false if the rule is broken. */
export type CustomRule<Name extends string = string> = (draft: Draft<Name>, at: Point) => boolean | void;

interface Kinds<Name extends string> {
  only: { names: Names<Name>; area?: Area };
  ban: { names: Names<Name>; area?: Area };
  pin: { names: Names<Name>; at: Point };
  border: { names: Names<Name> };
  mask: { shape: MaskShape };
  keep: { piece: Sample; at: Point };
  inpaint: { map: Sample; areas?: Area | readonly Area[] };
  count: { names: Names<Name> } & CountOptions;
  connected: { paths: Paths<Name> } & ConnectedOptions;
  reachable: ReachableOptions<Name>;
  minDistance: { names: Names<Name>; distance: number; from?: Names<Name> };
  maxRun: { names: Names<Name>; length: number; along?: readonly Side[] };
  mirror: { axis: "x" | "y"; pairs?: readonly (readonly [Name, Name])[] };
  weigh: { names: Names<Name>; factor: Factor; area?: Area };
  share: { names: Names<Name>; fraction: number } & ShareOptions;
  prefer: { piece: Sample; at?: Point | Area };
  custom: { name: string; rule(draft: Draft<Name>, at: Point): boolean | void };
}

export type Kind = keyof Kinds<string>;

/** The constraints of some kinds. */
export type Of<Some extends Kind, Name extends string = string> = {
  [Each in Some]: Readonly<{ kind: Each } & Kinds<Name>[Each]>;
}[Some];

/** Plain data, made by `only`, `count`, `connected` and their kin. */
export type Constraint<Name extends string = string> = Of<Kind, Name>;

/** Nothing but these tiles lies in the area, or on the whole map. */
export function only<const Name extends string>(names: Names<Name>, area?: Area): Of<"only", Name> {
  return { kind: "only", names, area };
}

/** None of these tiles lies in the area, or on the whole map. */
export function ban<const Name extends string>(names: Names<Name>, area?: Area): Of<"ban", Name> {
  return { kind: "ban", names, area };
}

/** This tile, or one of these, lies at this place. */
export function pin<const Name extends string>(names: Names<Name>, at: Point): Of<"pin", Name> {
  return { kind: "pin", names, at };
}

/** Nothing but these tiles lies in the map's first and last rows and columns. */
export function border<const Name extends string>(names: Names<Name>): Of<"border", Name> {
  return { kind: "border", names };
}

/** The map has this shape. The cells outside it hold a transparent tile named "". */
export function mask(shape: MaskShape): Of<"mask"> {
  return { kind: "mask", shape };
}

/** A piece lies as it is, with its northwest corner at this place. Only its rim must obey the rules. */
export function keep(piece: Sample, at: Point): Of<"keep"> {
  return { kind: "keep", piece, at };
}

/** The map is this one, except in these areas and where it has tiles named "". */
export function inpaint(map: Sample, areas?: Area | readonly Area[]): Of<"inpaint"> {
  return { kind: "inpaint", map, areas };
}

/** There are exactly so many of these tiles, or a number within limits. */
export function count<const Name extends string>(names: Names<Name>, amount: number | CountOptions): Of<"count", Name> {
  return { kind: "count", names, ...(typeof amount === "object" ? amount : { min: amount, max: amount }) };
}

/** The path tiles are all joined. */
export function connected<const Name extends string>(
  paths: Paths<Name>,
  options?: ConnectedOptions,
): Of<"connected", Name> {
  return { kind: "connected", paths, ...options };
}

/** A player can get from one place to another. */
export function reachable<const Name extends string>(options: ReachableOptions<Name>): Of<"reachable", Name> {
  return { kind: "reachable", ...options };
}

/** These tiles lie at least so many steps from each other or, with `from`, from those tiles. */
export function minDistance<const Name extends string>(
  names: Names<Name>,
  distance: number,
  options?: { readonly from?: Names<Name> },
): Of<"minDistance", Name> {
  return { kind: "minDistance", names, distance, ...options };
}

/** No straight line of these tiles is longer than this: in any direction or, with `along`, towards those sides. */
export function maxRun<const Name extends string>(
  names: Names<Name>,
  length: number,
  options?: { readonly along?: readonly Side[] },
): Of<"maxRun", Name> {
  return { kind: "maxRun", names, length, ...options };
}

/** The map is its own mirror image: left to right for "x". `pairs` names tiles that are each other's mirror image. */
export function mirror<const Name extends string = never>(
  axis: "x" | "y",
  options?: { readonly pairs?: readonly (readonly [Name, Name])[] },
): Of<"mirror", Name> {
  return { kind: "mirror", axis, ...options };
}

/** Multiplies the weight of these tiles in the area, or on the whole map. */
export function weigh<const Name extends string>(names: Names<Name>, factor: Factor, area?: Area): Of<"weigh", Name> {
  return { kind: "weigh", names, factor, area };
}

/** So much of the map is these tiles, in patches. It never makes a map impossible. A number for the options is the `featureSize`. */
export function share<const Name extends string>(
  names: Names<Name>,
  fraction: number,
  options?: ShareOptions | number,
): Of<"share", Name> {
  return { kind: "share", names, fraction, ...(typeof options === "object" ? options : { featureSize: options }) };
}

/** The map is as near to a piece as it can be. It lies at a place, or is stretched over an area or the whole map. */
export function prefer(piece: Sample, at?: Point | Area): Of<"prefer"> {
  return { kind: "prefer", piece, at };
}

/** A rule of your own. Messages call it by `name`. */
export function custom<Name extends string = string>(name: string, rule: CustomRule<Name>): Of<"custom", Name> {
  return { kind: "custom", name, rule };
}
