import { modulo } from "./geometry.js";
import type { Topology } from "./topology.js";

/**
 * The ways to lay a tile down: mirrored left to right or not, then turned clockwise about the vertical.
 * An orientation is the number `turn + (flipped ? turns : 0)`, so 0 is the tile as it was given.
 */
export class Orientations {
  /** Turns in a full circle. */
  readonly turns: number;
  readonly count: number;
  /** `sideAfter[orientation][side]` is where that side of a tile ends up. */
  readonly sideAfter: readonly (readonly number[])[];

  constructor({ name, sides }: Topology) {
    this.turns = name === "graph" ? 1 : name === "hex" ? 6 : 4;
    this.count = name === "graph" ? 1 : 2 * this.turns;
    const compass = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
    const ring = name === "graph" ? [] : compass.filter((side) => sides.includes(side));
    const sideAfter: number[][] = [];
    for (let orientation = 0; orientation < this.count; orientation++) {
      const shift = (this.turn(orientation) * ring.length) / this.turns;
      sideAfter[orientation] = sides.map((side, index) => {
        if (!ring.includes(side)) return index;
        const mirrored = this.flipped(orientation) ? compass[(8 - compass.indexOf(side)) % 8] : side;
        return sides.indexOf(ring[(ring.indexOf(mirrored) + shift) % ring.length]);
      });
    }
    this.sideAfter = sideAfter;
  }

  of(turn: number, flipped: boolean): number {
    return modulo(turn, this.turns) + (flipped ? this.turns : 0);
  }

  /** How a tile lies, to the nearest turn. */
  ofTile({ rotation, flipped }: { readonly rotation: number; readonly flipped: boolean }): number {
    return this.of(Math.round((rotation * this.turns) / 360), flipped);
  }

  turn(orientation: number): number {
    return orientation % this.turns;
  }

  flipped(orientation: number): boolean {
    return orientation >= this.turns;
  }

  degrees(orientation: number): number {
    return (this.turn(orientation) * 360) / this.turns;
  }

  /** The orientation of a tile that lay as `first`, once `then` is done to it. */
  compose(first: number, then: number): number {
    const turn = this.turn(then) + (this.flipped(then) ? -this.turn(first) : this.turn(first));
    return this.of(turn, this.flipped(first) !== this.flipped(then));
  }

  /** What the option `symmetry` stands for: as given, its mirror, one turn anticlockwise, the mirror of that… */
  firstOf(symmetry: number): number[] {
    return Array.from({ length: symmetry }, (_, k) => (k % 2 ? this.of(k >> 1, true) : this.of(-(k >> 1), false)));
  }
}

/** Flips and turns each layer of a box of square cells. An odd number of turns swaps its width and height. */
export function orientCells<Cells extends Int32Array | Uint32Array>(
  source: Cells,
  width: number,
  height: number,
  turn: number,
  flipped: boolean,
): { width: number; height: number; cells: Cells } {
  const cells = source.slice() as Cells;
  const layer = width * height;
  // Where the first cell lands, and how far a step along x or y moves from there.
  const first = [0, height - 1, layer - 1, layer - height][turn];
  const alongX = [1, height, -1, -height][turn];
  const alongY = [width, -1, -width, 1][turn];
  for (let from = 0, base = first; from < source.length; base += layer) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        cells[base + (flipped ? width - 1 - x : x) * alongX + y * alongY] = source[from++];
    }
  }
  return turn % 2 ? { width: height, height: width, cells } : { width, height, cells };
}
