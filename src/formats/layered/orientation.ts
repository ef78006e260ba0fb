import { isTransposed, type Lattice } from "./lattice.js";

/** A left-right flip, and then a turn clockwise in degrees. */
export interface Orientation {
  readonly rotation: number;
  readonly flipped: boolean;
}

/** Editors store an orientation as an exchange of x and y, and then a flip along each. */
export const orientationOfFlips = (x: boolean, y: boolean, diagonal: boolean): Orientation => ({
  rotation: diagonal ? (x ? 90 : 270) : y ? 180 : 0,
  flipped: (x !== y) !== diagonal,
});

export const compose = (first: Orientation, then: Orientation): Orientation => ({
  rotation: (then.rotation + (then.flipped ? 360 - first.rotation : first.rotation)) % 360,
  flipped: first.flipped !== then.flipped,
});

const inverse = ({ rotation, flipped }: Orientation): Orientation => ({
  rotation: flipped ? rotation : (360 - rotation) % 360,
  flipped,
});

/** The same orientation as it appears when x and y are exchanged. */
export const transposed = ({ rotation, flipped }: Orientation): Orientation => ({
  rotation: ((flipped ? 540 : 360) - rotation) % 360,
  flipped,
});

/** The turn that a model's `symmetry` has given a tile since it was `read`, as the editor sees it. */
export function turnSince(read: Orientation, tile: Orientation, lattice: Lattice): Orientation {
  const change = compose(inverse(read), tile);
  return isTransposed(lattice) ? transposed(change) : change;
}
