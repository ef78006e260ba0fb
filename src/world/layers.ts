// Covers the plane with three layers of blocks, over a periodic background. Each block is solved inside a rim
// pinned to the layers below, and no block touches the inside of another of its layer.
//
//   ┌───────┐       ┌───────┐
//   │     ┌─┴───────┴─┐     │
//   │   ┏━┿━━━━━━━━━━━┿━┓   │    1. a knot around each crossing of the grid
//   │ ┌─╂─┼─┬───────┬─┼─╂─┐ │    2. a seam along each line, from inside one knot to inside the next
//   └─┤ ┃ ├─┘       └─┤ ┃ ├─┘    3. a face (heavy) in each square
//     │ ┃ │           │ ┃ │
//
// Only the faces show. Knots and seams are there to make the faces' rims, which run through their middles, at
// least a margin away from the background. With a margin of 1/8 of the grid, the plane is solved 1.6 times over.

import type { PeriodicFill } from "../solver/periodic.js";
import type { Box } from "../topology/geometry.js";
import type { Block, BlockSolver } from "./block.js";
import { Cache } from "./cache.js";
import { paste, repeated } from "./patch.js";
import type { Terms } from "./terms.js";

/** Faces that are made in rows of this many find the knots and seams of the row above still cached. */
export const FACES_IN_A_ROW = 32;

export const marginOf = (blockSize: number): number => blockSize / 8;

export class Layers {
  private readonly cache = new Cache<Block>(8 * FACES_IN_A_ROW);

  constructor(
    private readonly terms: Terms,
    private readonly solver: BlockSolver,
    private readonly background: PeriodicFill,
    private readonly size: number,
    private readonly seed: string,
  ) {}

  /** The face to the southeast of a crossing. Its `kept` includes that of the blocks below. */
  face(x: number, y: number): Block {
    const { size } = this;
    const [east, south] = [x + size, y + size];
    const knots = [this.knot(x, y), this.knot(east, y), this.knot(x, south), this.knot(east, south)];
    const seams = [
      this.seam(x, y, east, y),
      this.seam(x, y, x, south),
      this.seam(east, y, east, south),
      this.seam(x, south, east, south),
    ];
    const below = [...knots, ...seams];
    const face = this.solve(`face ${x} ${y}`, this.box(x, y, size, size), below);
    return { ...face, kept: [...below, face].flatMap(({ kept }) => kept) };
  }

  private knot(x: number, y: number): Block {
    const name = `knot ${x} ${y}`;
    return this.cache.get(name, () => {
      const radius = 2 * marginOf(this.size);
      return this.solve(name, this.box(x - radius, y - radius, 2 * radius, 2 * radius), []);
    });
  }

  private seam(x: number, y: number, endX: number, endY: number): Block {
    const name = `seam ${x} ${y} ${endX} ${endY}`;
    return this.cache.get(name, () => {
      const margin = marginOf(this.size);
      const length = this.size - 2 * margin;
      const box =
        y === endY
          ? this.box(x + margin, y - margin, length, 2 * margin)
          : this.box(x - margin, y + margin, 2 * margin, length);
      return this.solve(name, box, [this.knot(x, y), this.knot(endX, endY)]);
    });
  }

  /** A block's rim starts at its corner, and again after `width` and `height`. */
  private box(x: number, y: number, width: number, height: number): Box {
    const { rim, waveDepth: depth } = this.terms;
    return { x, y, z: 0, width: width + rim, height: height + rim, depth };
  }

  private solve(name: string, box: Box, below: readonly Block[]): Block {
    const patch = repeated(this.background, box);
    for (const block of below) paste(block, patch, this.terms.rim);
    return this.solver.solve(patch, `${name} ${this.seed}`);
  }
}
