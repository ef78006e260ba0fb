// What `learn` finds to be true of its examples as a whole, as plain data. src/solver/whole holds maps to it.

import type { Point } from "../../topology/geometry.js";
import type { Joining } from "../../topology/components.js";

export const FRAME_SIDES = ["north", "south", "west", "east"] as const;

export type FrameSide = (typeof FRAME_SIDES)[number];

export interface Rim {
  /** A closed side has only the tiles that the examples have there. An open one may have any that it does not cut. */
  readonly closed: boolean;
  readonly tiles: readonly number[];
  readonly commonest: number;
}

export type Rims = { readonly [side in FrameSide]?: Rim };

export interface CutOff {
  readonly side: FrameSide;
  readonly tiles: readonly number[];
  /** The rows or columns from that side in which the examples have them. */
  readonly depth: number;
}

export interface Horizon {
  /** Of the examples. */
  readonly height: number;
  readonly sky: number;
  /** The rows above all that stands on the ground, and their tiles. */
  readonly skyRows: number;
  readonly skyTiles: readonly number[];
  /** The rows that are ground in most columns. */
  readonly groundRows: number;
  readonly groundShare: number;
}

/** Along one axis. A phase is a position within the period. */
export interface RoomAxis {
  readonly length: number;
  /** The phase after a level's last: a closing wall makes it 1. */
  readonly rest: number;
  /** The phase that is repeated where rooms must be stretched. Without one, spare cells become a margin. */
  readonly plain?: number;
}

export interface Rooms {
  readonly x?: RoomAxis;
  readonly y?: RoomAxis;
}

/** One tile on one layer, with all the stacks that have it. */
export interface Ingredient {
  readonly name: string;
  readonly tiles: readonly number[];
}

export interface OneOff extends Ingredient {
  /** Where an example has it. */
  readonly grid: number;
  readonly at: Required<Point>;
  /** It may only be a rare decoration, which recurs in a map that is far larger than a level. */
  readonly mayRecur?: boolean;
}

export interface Floor extends Joining {
  /** Of the examples' cells. */
  readonly share: number;
  /** The longest side of a room, or 0. */
  readonly room: number;
  /** All that touches the lowest layer counts as joined. */
  readonly grounded: boolean;
}

export interface Tie {
  readonly one: Ingredient;
  readonly other: Ingredient;
  /** From the one to the other. */
  readonly offset: readonly [x: number, y: number, z: number];
}

/** Each overrides one thing that `learn` finds. False turns it off. */
export interface LessonOptions {
  /** Keeps things at their height: sky above and ground below. */
  readonly upright?: boolean;
  /** The sides that have only the tiles which the sample has there. True is all four. */
  readonly frame?: boolean | readonly FrameSide[];
  /** How many cells a side the windows have that maps take from the sample: 1 to 3. With 1, only pairs must occur in it. */
  readonly window?: number;
  /** The size of a room or a screen, with one of its walls. */
  readonly rooms?: false | { readonly width?: number; readonly height?: number };
  /** The tiles or tags of which a map has exactly one each. */
  readonly once?: false | readonly string[];
  /** The tiles or tags that together are one piece. */
  readonly onePiece?: false | readonly string[];
  /** Whether tiles that always keep one offset from each other do so in maps. */
  readonly ties?: boolean;
}

export interface Lessons {
  /** As they were given. */
  readonly options: LessonOptions;
  readonly frame: Rims;
  readonly horizon?: Horizon;
  readonly cutOffs: readonly CutOff[];
  readonly window: number;
  readonly rooms: Rooms;
  /** For each place in a room, x fastest: the tiles that may lie there. Empty without rooms. */
  readonly roomTiles: readonly Uint8Array[];
  readonly oneOffs: readonly OneOff[];
  readonly floors: readonly Floor[];
  readonly ties: readonly Tie[];
}
