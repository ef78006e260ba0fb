/** The top four bits of a gid flip and turn its tile. */
import { orientationOfFlips, type Orientation } from "../layered/orientation.js";
import type { Node } from "./document.js";

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
/** On a hexagonal map this is a turn of 60°. */
const FLIP_DIAGONAL = 0x20000000;
const TURN_120 = 0x10000000;
export const ID_MASK = 0x0fffffff;

export function orientationOf(gid: number, layout: Node): Orientation {
  const [x, y, diagonal, third] = [FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120].map((flag) => Number((gid & flag) !== 0));
  if (layout.orientation === "hexagonal") {
    return { rotation: (60 * diagonal + 120 * third + 180 * y) % 360, flipped: x !== y };
  }
  return orientationOfFlips(x === 1, y === 1, diagonal === 1);
}

/** The one spelling of a gid: no flags on an empty cell, none that the map ignores, and one way to turn by 180°. */
export function canonical(gid: number, layout: Node): number {
  if ((gid & ID_MASK) === 0) return 0;
  if (layout.orientation !== "hexagonal") return (gid & ~TURN_120) >>> 0;
  return gid & FLIP_DIAGONAL && gid & TURN_120 ? (gid ^ ~ID_MASK) >>> 0 : gid;
}

const ALL_FLAGS = Array.from({ length: 16 }, (_, flags) => flags * TURN_120);

/** The gid with the flags for an orientation, if the map has any for it. */
export function oriented(gid: number, { rotation, flipped }: Orientation, layout: Node): number | undefined {
  const flags = ALL_FLAGS.find((candidate) => {
    const found = orientationOf(candidate, layout);
    return found.rotation === rotation && found.flipped === flipped;
  });
  return flags === undefined ? undefined : canonical(flags + (gid & ID_MASK), layout);
}
