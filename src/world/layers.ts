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

import { Session } from "../search/attempt.js";
import type { Box } from "../topology/geometry.js";
import type { Block, BlockSolver } from "./block.js";
import { Cache } from "./cache.js";
import { paste, repeated, type PatternBox, type Tiling } from "../search/patterns.js";
import type { Terms } from "./terms.js";

/** Faces that are made in rows of this many find the knots and seams of the row above still cached. */
export const FACES_IN_A_ROW = 32;

export const marginOf = (blockSize: number): number => blockSize / 8;

export class Layers {
  private readonly cache = new Cache<Block>(8 * FACES_IN_A_ROW);

  constructor(
    private readonly terms: Terms,
    private readonly solver: BlockSolver,
    private readonly background: Tiling,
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
    const start = this.compose(this.box(x, y, size, size), below);
    const session = new Session(`face ${x} ${y} ${this.seed}`);
    const face = this.isDemanding(start.box)
      ? this.solver.solveStrictly(start, session)
      : this.solver.solve(start, session);
    return { ...face, kept: [...below, face].flatMap(({ kept }) => kept) };
  }

  private knot(x: number, y: number): Block {
    const name = `knot ${x} ${y}`;
    return this.cache.get(name, () => {
      const margin = this.marginAt(x, y);
      const boxWithin = (inset: number): Box => {
        const radius = 2 * margin - inset;
        return this.box(x - radius, y - radius, 2 * radius, 2 * radius);
      };
      return this.solve(name, boxWithin, margin, []);
    });
  }

  private seam(x: number, y: number, endX: number, endY: number): Block {
    const name = `seam ${x} ${y} ${endX} ${endY}`;
    return this.cache.get(name, () => {
      const [start, end] = [this.marginAt(x, y), this.marginAt(endX, endY)];
      const margin = Math.min(start, end);
      const length = this.size - start - end;
      const boxWithin = (inset: number): Box => {
        const radius = margin - inset;
        return y === endY
          ? this.box(x + start, y - radius, length, 2 * radius)
          : this.box(x - radius, y + start, 2 * radius, length);
      };
      return this.solve(name, boxWithin, margin, [this.knot(x, y), this.knot(endX, endY)]);
    });
  }

  /** Near demands it is doubled, to leave room for the way from them to the background. */
  private marginAt(x: number, y: number): number {
    const { size } = this;
    return marginOf(size) * (this.isDemanding(this.box(x - size, y - size, 2 * size, 2 * size)) ? 2 : 1);
  }

  private isDemanding(box: Box): boolean {
    return this.terms.demandsOn(box).length > 0;
  }

  /** A block's rim starts at its corner, and again after `width` and `height`. */
  private box(x: number, y: number, width: number, height: number): Box {
    const { rim, waveDepth: depth } = this.terms;
    return { x, y, z: 0, width: width + rim, height: height + rim, depth };
  }

  private compose(box: Box, blocks: readonly Block[]): PatternBox {
    const composed = repeated(this.background, box);
    for (const block of blocks) paste(block, composed, this.terms.rim);
    return composed;
  }

  /** Only the middle of a knot or a seam will show, so it may pass over demands that lie too near the background. */
  private solve(name: string, boxWithin: (inset: number) => Box, margin: number, below: readonly Block[]): Block {
    const box = boxWithin(0);
    const foci = this.isDemanding(box) ? [0, margin / 4, margin / 2, (3 * margin) / 4].map(boxWithin) : [];
    return this.solver.solve(this.compose(box, below), new Session(`${name} ${this.seed}`), foci);
  }
}
