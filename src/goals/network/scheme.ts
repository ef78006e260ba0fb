import type { Model } from "../../model/model.js";
import type { Crop } from "../plots.js";

/** 1 or 0 for each tile, and then for the blank one. */
export type Flags = Uint8Array;

/** Every place with one of some tiles, and some places whatever they hold. */
export interface Ends {
  readonly tiles: Flags;
  readonly places: readonly number[];
}

/** What must be joined, and by which tiles. */
export interface Wiring {
  readonly paths: Flags;
  /** For each side, the path tiles that join on it. Left out, they all do. */
  readonly bySide?: readonly Flags[];
  readonly ends: Ends;
  /** Each end is joined to one of these. Without them, the ends are joined to each other. */
  readonly outlets?: Ends;
}

/** All that the planning of one network needs. Places are numbered as in a map's `cells`. */
export interface Scheme extends Wiring {
  /** For messages. */
  readonly name: string;
  readonly model: Model;
  /** Paths that join nothing may stay. */
  readonly strays: boolean;
  /** The ends are joined already, and shorter ways are only wished for. */
  readonly isWish?: boolean;
  /** The path tiles of other networks. Those of two are crossings. */
  readonly foreign: Flags;
  /** For each tile, the user's factor on the cost of a step over it. */
  readonly tolls: ArrayLike<number>;
  /** A factor on the cost of a step, from the lie of the land. */
  readonly slopeToll?: (from: number, to: number) => number;
  /** A square of smooth noise that wraps, with a deviation of about 1. Its side is a power of two. */
  readonly noise: Float64Array;
  /** 1 for each place that may have none of these tiles. */
  barredFor(tiles: Flags): Uint8Array;
  /** Ends that are yet to be placed. */
  readonly crops: readonly Crop[];
  /** Another constraint may need ends where none is fixed, as a sketch or a mirror does. */
  readonly asksForEnds: boolean;
}
