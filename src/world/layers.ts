// Covers the plane with three layers of blocks, over a periodic background. Each block is solved inside a rim
// pinned to the layers below, and no block touches the inside of another of its layer.
//
//   ┌───────────┬───────────┐
//   │        ┌──┼──┐        │
//   │     ┏━━┿━━┿━━┿━━┓     │    1. a knot around each crossing of the grid, as large as a square
//   │  ┌──╂──┼──┼──┼──╂──┐  │    2. a seam on the middle of each line, where two knots meet
//   ├──┼──╂──┼──┼──┼──╂──┼──┤    3. a face (heavy) in each square
//
// A face's rim runs through the middles of knots and seams, a quarter of a square away from the background. It wanders
// inward by up to as much, so that no straight line shows. The plane is solved a little over twice.
//
// A strip needs no seams. Its knots and faces have all its rows, and a face's rims lie in the middles of two knots.

import { Session } from "../search/attempt.js";
import type { Box } from "../topology/geometry.js";
import { BlockSolver, type Block, type Footing } from "./block.js";
import { Cache } from "../remember.js";
import { paste, repeated, type PatternBox } from "../search/patterns.js";
import type { Terms } from "./terms.js";

/** Faces that are made in rows of this many find the knots and seams of the row above still cached. */
export const FACES_IN_A_ROW = 32;

export class Layers {
  private readonly cache = new Cache<Block>(8 * FACES_IN_A_ROW);
  private readonly size: number;
  private readonly margin: number;
  readonly solver: BlockSolver;

  constructor(
    private readonly terms: Terms,
    private readonly footing: Footing,
    private readonly seed: string,
  ) {
    this.size = footing.blockSize;
    this.margin = footing.blockSize / 4;
    this.solver = new BlockSolver(terms, footing);
  }

  /** The face to the southeast of a crossing. Its `kept` includes that of the blocks below. */
  face(x: number, y: number): Block {
    const { size } = this;
    const below = this.blocksBelow(x, y);
    const start = this.compose(this.around(x + size / 2, y + size / 2, size / 2), below);
    const session = new Session(`face ${x} ${y} ${this.seed}`);
    const face = this.isDemanding(start.box)
      ? this.solver.solveStrictly(start, session)
      : this.solver.solve(start, session, [], this.terms.isStrip ? 0 : this.margin - this.terms.rim);
    return { ...face, kept: [...below, face].flatMap(({ kept }) => kept) };
  }

  private blocksBelow(x: number, y: number): Block[] {
    const [east, south] = [x + this.size, y + this.size];
    if (this.terms.isStrip) return [this.knot(x, y), this.knot(east, y)];
    const knots = [this.knot(x, y), this.knot(east, y), this.knot(x, south), this.knot(east, south)];
    const seams = [
      this.seam(x, y, east, y),
      this.seam(x, y, x, south),
      this.seam(east, y, east, south),
      this.seam(x, south, east, south),
    ];
    return [...knots, ...seams];
  }

  private knot(x: number, y: number): Block {
    return this.inner(x, y, (inset) => this.around(x, y, this.size / 2 - inset));
  }

  /** All of its length must meet the demands, since the rims of faces run along it. */
  private seam(x: number, y: number, endX: number, endY: number): Block {
    const { margin } = this;
    const [middleX, middleY] = [x + (endX - x) / 2, y + (endY - y) / 2];
    const boxWithin = (inset: number): Box =>
      this.around(middleX, middleY, margin - (y === endY ? 0 : inset), margin - (y === endY ? inset : 0));
    return this.inner(middleX, middleY, boxWithin, () => [this.knot(x, y), this.knot(endX, endY)]);
  }

  /** Little but the middle of a knot or a seam will show, so it may pass over demands that lie too near its rim. */
  private inner(x: number, y: number, boxWithin: (inset: number) => Box, below = (): Block[] => []): Block {
    return this.cache.get(`${x} ${y}`, () => {
      const box = boxWithin(0);
      const foci = this.isDemanding(box) ? [0, 1, 2, 3].map((quarters) => boxWithin((quarters * this.margin) / 4)) : [];
      return this.solver.solve(this.compose(box, below()), new Session(`${x} ${y} ${this.seed}`), foci);
    });
  }

  private isDemanding(box: Box): boolean {
    return this.terms.demandsOn(box).length > 0;
  }

  /** A block's rim starts at its corner, and again after twice its radius. */
  private around(x: number, y: number, radiusX: number, radiusY = radiusX): Box {
    const { rim, waveDepth: depth } = this.terms;
    const [width, height] = [2 * radiusX + rim, 2 * radiusY + rim];
    return this.terms.whole({ x: x - radiusX, y: y - radiusY, z: 0, width, height, depth });
  }

  private compose(box: Box, blocks: readonly Block[]): PatternBox {
    const composed = repeated(this.footing.background, box);
    const { rim, isStrip } = this.terms;
    for (const block of blocks) paste(block, composed, rim, isStrip ? 0 : rim);
    return composed;
  }
}
