import type { Goal, Site } from "../goals/goal.js";
import type { Crop } from "../goals/plots.js";
import type { Board } from "../kernel/board.js";
import type { MapData } from "../model/map.js";
import type { Model } from "../model/model.js";
import type { Seed } from "../seed.js";
import type { Problem } from "../search/problem.js";
import type { Task } from "../task.js";
import type { Box, Point } from "../topology/geometry.js";
import type { Space } from "../topology/space.js";
import type { Field } from "./fields/data.js";
import type { Places, Sampler } from "./fields/places.js";
import type { Names, TileFlags, TileNames } from "./names.js";

/** A rule or a constraint that a map breaks. */
export interface Violation {
  readonly at: Point;
  readonly message: string;
}

/** What a constraint is applied to. */
export interface Scope {
  readonly model: Model;
  readonly space: Space;
  readonly names: TileNames;
  /** Of the map, for fields. */
  readonly seed: Seed;
  /**
   * Makes the space a block of an endless map, with its first cell here. The user's places are moved into the block's
   * coordinates, and those that miss it are skipped. On hexagons, y must be even.
   */
  readonly origin?: Point;
  /** That map is endless in x alone, and the block has all of its rows. */
  readonly isStrip?: boolean;
}

/** Takes limits on single cells, in the coordinates of the map. */
export interface Canvas {
  /** The part of the map that is wanted. Anything outside it is ignored, so a constraint may skip it. */
  readonly box: Box;
  allow(box: Box, tiles: TileFlags): void;
}

/** Tiles that are given rather than solved. The rules do not hold among them. */
export interface Piece {
  readonly box: Box;
  /** For each place of the box, x fastest, then y: a tile, the blank one included, or FREE. */
  readonly tiles: PieceTiles;
  /** If it is known, only these areas of the box have FREE places. */
  readonly gaps?: readonly Box[];
}

export type PieceTiles = Int8Array | Int16Array | Int32Array;

export const FREE = -1;

/** Multiplies the weight of some tiles when a place is drawn. */
export interface Bias {
  readonly tiles: TileFlags;
  /** It weighs this sample of a learned model instead, and has no tiles. */
  readonly sample?: number;
  /** The whole map by default. */
  readonly box?: Box;
  readonly factor: number | ((x: number, y: number, z: number) => number);
}

/** A wish for so much of an area. Like a sketch, it is in the user's coordinates, whatever the scope's origin. */
export interface Share {
  readonly given: { readonly names: Names; readonly fraction: number; readonly field?: Field };
  /** The same wish for all of another scope. */
  everywhere(scope: Scope): BoundConstraint;
  readonly tiles: TileFlags;
  /** Those of them that fill its patches. The others come where the rules need them. */
  readonly ground: TileFlags;
  readonly fraction: number;
  /** Left out, it is all of an endless map. */
  readonly box?: Box;
  /** Of its patches. */
  readonly size: number;
  /** Its tiles go where these are highest. */
  readonly levels: Sampler;
}

/** A shore has two colours, and counts for the first share that has one of them. So shares of all colours add up. */
export function sharesOf(constraints: readonly BoundConstraint[]): Share[] {
  const shares = constraints.flatMap(({ share }) => share ?? []);
  return shares.map((share, index) => {
    const rivals = shares
      .slice(0, index)
      .filter(({ tiles }) => !tiles.some((flag, tile) => flag && share.ground[tile]));
    const counts = (tile: number): boolean => share.ground[tile] > 0 || !rivals.some(({ tiles }) => tiles[tile]);
    return { ...share, tiles: share.tiles.map((flag, tile) => +(flag && counts(tile))) };
  });
}

/** A wish for each place of a box. */
export interface Sketch {
  readonly box: Box;
  /** It has fewer cells than the box. */
  readonly stretched: boolean;
  /** For each word, the tiles that it stands for. */
  readonly words: readonly (readonly number[])[];
  /** For places in its box: a word, or -1. */
  readonly wordsAt: (places: Places) => Int32Array;
  /** What it asks of the places that have no word. */
  readonly goal?: (site: Site) => Goal;
}

/** All the shares and sketches of a map or a world. */
export interface MapWishes {
  /** A problem with these wishes, whose first cell lies at a place. */
  on(problem: Problem, at?: Point): Problem;
  /** For a search that sees only a part at a time: finds by trials what to ask for, so that the shares come out right. */
  calibrate(problemOf: (scope: Scope) => Problem): Task<void>;
}

/** Undefined if the constraints have no wishes. */
export const wishesOf = (scope: Scope, constraints: readonly BoundConstraint[]): MapWishes | undefined =>
  constraints.find(({ joinWishes }) => joinWishes)?.joinWishes!(scope, constraints);

/** One constraint in one search. */
export interface Follower {
  /** Without `watches`, it gets every place at first, and then each that may have gained or lost tiles. */
  readonly changed: (place: number) => void;
  /** With these, it needs to hear of a place only when that becomes or ceases to be sure of them, or regains them. */
  readonly watches?: readonly TileFlags[];
  /**
   * Called when propagation is at rest after a change that it has heard of. Returns a place where the constraint fails,
   * or -1. It must go on returning one until the fault is gone, and must not count on what it has settled, which a
   * repair may lift.
   */
  review(): number;
}

/** A constraint whose arguments have been checked against a model and a map's size. */
export interface BoundConstraint {
  /** In the user's terms, for messages. */
  describe(): string;
  paint?(canvas: Canvas): void;
  readonly piece?: Piece;
  /** Its piece holds the blank tile. */
  readonly masks?: boolean;
  /** Windows that its piece covers only in part are holes too. That leaves places unfilled, so it serves proofs alone. */
  readonly cutsRim?: boolean;
  /** It asks for so many of some tiles. */
  readonly atLeast?: { readonly tiles: TileFlags; readonly count: number };
  readonly bias?: Bias;
  readonly share?: Share;
  readonly sketch?: Sketch;
  /** Comes with a share or a sketch, and joins all of them. */
  readonly joinWishes?: (scope: Scope, constraints: readonly BoundConstraint[]) => MapWishes;
  /** Boxes of the wave, each with a flag for every pattern that it allows. */
  readonly windows?: readonly { readonly box: Box; readonly allowed: Uint8Array }[];
  /** Takes part in a search. Those that the kernel runs return nothing. With a `reach`, the board may be a band of the map. */
  follow?(board: Board): Follower | void;
  /** How many steps apart two places that it ties together can be. A block or a band needs a rim this thick. */
  readonly reach?: number;
  /** It ties together only places with the same y. */
  readonly staysInRow?: boolean;
  /** Goals that a finished wave must be brought to meet. `isEdit` says that there is a map to stay near. */
  readonly promise?: (site: Site, isEdit: boolean, all: readonly BoundConstraint[]) => Goal | Goal[];
  /** Its promise can be kept a part of the map at a time, so that a large wave need not stay in memory. */
  readonly sequel?: Problem["sequel"];
  /** A better way to meet it among these constraints, which may fail where a map exists. */
  instead?(all: readonly BoundConstraint[]): BoundConstraint | undefined;
  /** The search keeps all of these tiles joined, so none can be planted alone. */
  readonly joined?: TileFlags;
  /** The tiles that its promise plants. */
  readonly crop?: { readonly tiles: TileFlags; read(): Crop };
  /** Its promise lays these paths, and plants any crop of these ends. */
  readonly network?: { readonly paths: TileFlags; readonly ends: TileFlags };
  /** The cells of `map` index the model's tiles, and then the blank one. */
  check(map: MapData, report: (at: Point, detail?: string) => void): void;
}

/** Whether all these tiles are ends of one of the networks. */
export const isSown = (tiles: TileFlags, constraints: readonly BoundConstraint[]): boolean =>
  constraints.some(({ network }) => network && tiles.every((flag, tile) => flag <= network.ends[tile]));

export const MOST_DESCRIBED = 6;

export function describeAll(constraints: readonly BoundConstraint[]): string {
  const named = constraints.slice(0, MOST_DESCRIBED).map((constraint) => constraint.describe());
  if (constraints.length > MOST_DESCRIBED) named.push(`${constraints.length - MOST_DESCRIBED} more constraints`);
  return named.join(" and ");
}
